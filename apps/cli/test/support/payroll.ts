import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setBalance } from "@quorate/deploy";
import { deploySafe, deployUsdc } from "@quorate/deploy/testing";
import { openHome } from "@quorate/home/open";
import { getBalance } from "@quorate/sdk";
import { createWalletClient, custom, getAddress, parseEther } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { expect } from "vitest";
import { commandsOn, inChild } from "./binary.ts";

const USD = 1_000_000n;
const newAccount = () => privateKeyToAccount(generatePrivateKey());

/** Someone who deploys and sends on a local chain, as `deploySafe` needs. */
export async function hostOn(client) {
  const account = newAccount();
  await setBalance(client, account.address, parseEther("100"));
  const wallet = createWalletClient({ account, chain: client.chain, transport: custom(client) });
  const landed = async (sending) =>
    client.waitForTransactionReceipt({ hash: await sending, pollingInterval: 25 });
  return {
    client,
    send: (call) => landed(wallet.sendTransaction(call)),
    deployContract: async (contract) =>
      getAddress((await landed(wallet.deployContract(contract))).contractAddress),
  };
}

export const newSafe = (host) => deploySafe(host, [newAccount(), newAccount(), newAccount()], 2);

/** The transactions of a Transaction Builder file. */
export const batchIn = (file) => JSON.parse(readFileSync(file, "utf8")).transactions;

/**
 * A company keeps Circle's USDC in a 2-of-3 Safe, and pays 25 people from it. `verb` creates or updates the agent.
 * What the company's people do, they do with the real binary.
 */
export async function payStaffFromSafe(folder, verb, name) {
  const { run, json, failure } = commandsOn(folder, inChild);
  const setUp = commandsOn(folder);
  const { connection, config } = await openHome({ folder });
  const { client } = connection;
  const fund = (address) => setBalance(client, address, parseEther("10"));
  const usdc = await deployUsdc({ client, url: config.rpcUrl, fund });
  const safe = await newSafe(await hostOn(client));
  await usdc.mint(safe.address, 500_000n * USD);
  await setUp.json("token", "remove", "USDC");
  await setUp.json("token", "add", "USDC", usdc.address);

  const staff = Array.from({ length: 25 }, (_, index) => ({
    name: `Member ${100 + index}`,
    address: newAccount().address,
    salary: 2_000 + 100 * index,
  }));
  const write = (file, ...lines) => {
    writeFileSync(join(folder, file), lines.join("\r\n"));
    return join(folder, file);
  };
  const agentFile = write(
    "payables.yaml",
    `name: ${name}`,
    `addressBook: ${JSON.stringify(Object.fromEntries(staff.map((it) => [it.name, it.address])))}`,
    "rules: { limits: { USDC: 10000 } }",
    "policy: { payees: [] }",
  );
  const { account, agentId } = await setUp.json("agent", verb, agentFile);
  const file = write(
    "staff.csv",
    "Payroll;;",
    "",
    "Employee;Amount (USDC)",
    ...staff.map(
      ({ name, salary }) => `${name};${(salary + 0.5).toLocaleString("de", { minimumFractionDigits: 2 })}`,
    ),
    "Total;80.012,50",
  );
  const balances = () =>
    Promise.all(
      [safe, { address: account }, ...staff].map((it) => getBalance(connection, usdc.address, it.address)),
    );
  const after = (months) => [
    500_000n * USD - months * 80_012_500_000n,
    0n,
    ...staff.map(({ salary }) => months * (BigInt(salary) * USD + USD / 2n)),
  ];

  const grant = join(folder, "grant.json");
  const limits = ["--budget", "100000 USDC", "--per", "30d", "--payees-from", file];
  expect(
    await json("mandate", "grant", name, ...limits, "--from", safe.address, "--safe-file", grant),
  ).toMatchObject({
    funder: safe.address,
    agentId,
    txHashes: [],
    warnings: [],
    allowanceAdded: String(13n * 100_000n * USD),
  });
  await safe.execute(batchIn(grant));

  const pay = (key) => ["pay", name, file, "--key", key, "--from", safe.address];
  const paid = await json(...pay("2027-01"));
  expect(paid).toMatchObject({
    status: "executed",
    key: "2027-01",
    skipped: [],
    simulation: { outcome: "succeeds" },
  });
  expect([paid.runs.length, paid.txHashes.length]).toEqual([1, 1]);
  expect(paid.lines.map(({ payee }) => payee)).toEqual(staff.map(({ address }) => address));
  expect(await balances()).toEqual(after(1n));

  const again = await json(...pay("2027-01"));
  expect(again).toMatchObject({ status: "executed", repeated: true, lines: [], txHashes: paid.txHashes });
  expect(again.skipped.map(({ reason }) => reason)).toEqual(Array(25).fill("paid"));
  expect(await balances()).toEqual(after(1n));

  // A second month does not fit in the first one's period.
  expect(await json(...pay("2027-02"))).toMatchObject({ status: "approved", awaitsFunder: safe.address });
  const decision = [name, "--key", "2027-02"];
  expect((await failure("decision", "confirm", ...decision)).message).toMatch(/only its funder.*--safe-file/);
  const approval = join(folder, "approve.json");
  const { stdout } = await run("mandate", "approve", ...decision, "--safe-file", approval);
  for (const { name, address, salary } of staff)
    expect(stdout).toContain(`${salary.toLocaleString("en")}.50 USDC to ${name}, ${address}`);
  expect(await balances()).toEqual(after(1n));

  await safe.execute(batchIn(approval));
  expect(await balances()).toEqual(after(2n));
  expect((await setUp.json("decision", "show", ...decision)).status).toBe("executed");
  // The approved run used none of the mandate's budget or allowance.
  expect(await setUp.json("mandate", "list", name)).toMatchObject([
    { funder: safe.address, spent: "80012500000", allowance: String(1_300_000n * USD - 80_012_500_000n) },
  ]);
}
