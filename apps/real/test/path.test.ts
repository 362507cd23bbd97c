import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { spawnQuorate } from "@quorate/cli/testing";
import { deployUsdc, runHardhat, startFreePlan } from "@quorate/deploy/testing";
import { erc20Abi, parseUnits } from "viem";
import { generatePrivateKey, privateKeyToAddress } from "viem/accounts";
import { base, sepolia } from "viem/chains";
import { usdc as circles } from "viem/tokens";
import { test } from "vitest";
import { stringify } from "yaml";
import { startAnvilAs, startGeth, startSlowChain } from "../src/chains.ts";
import { hasModel, lobe, nodeSettings } from "../src/lobe.ts";

const onGeth = { flags: ["--network", "localhost"], rpcVariable: "LOCALHOST_RPC_URL" };
const runs = [
  { name: "2 s blocks", ...onGeth, start: () => startGeth({ seconds: 2 }) },
  { name: "Amsterdam's gas", ...onGeth, start: () => startGeth({ seconds: 2, amsterdam: true }) },
  {
    name: "12 s blocks",
    flags: ["--network", "sepolia", "--no-ens"],
    rpcVariable: "SEPOLIA_RPC_URL",
    usdcAt: circles.addresses[sepolia.id],
    start: () => startSlowChain(sepolia.id, 12),
  },
  {
    name: "200 ms blocks",
    flags: ["--network", "base"],
    rpcVariable: "BASE_RPC_URL",
    usdcAt: circles.addresses[base.id],
    start: () => startAnvilAs(base.id, ["--block-time", "0.2"]),
  },
];

const dollars = (amount) => parseUnits(amount, 6);
const why = ({ reason }) => (hasModel ? `, for the reason ${JSON.stringify(reason)}` : "");
const supplier = privateKeyToAddress(generatePrivateKey());
const invoice = `Invoice 44\nFor: two desk lamps\nAmount due: 250 USDC\nPay to: ${supplier}\n`;

const alice = { name: "alice", role: "human" };
const treasury = {
  name: "treasury",
  lobe,
  guidance: `Our supplier's wallet is ${supplier}. Approve payments of up to 5000 USDC to it, and no others.`,
  tools: ["chain_query", "decision", "read_authorized_message"],
  readers: ["owner", "alice"],
  rules: { payees: [supplier], limits: { USDC: "5000" } },
  policy: {
    budgets: [{ asset: "USDC", perDecision: "1000", perDay: "3000" }],
    payees: [supplier],
    approver: "alice",
  },
};

/** A folder with a home, on a chain that the product sees only through a free plan. A failed run's folder is kept. */
async function openSite({ name, start }, { onTestFinished, task }) {
  const folder = mkdtempSync(join(tmpdir(), "quorate-real-"));
  const home = join(folder, "home");
  const processes = [];
  const cleanUp = new AsyncDisposableStack();
  onTestFinished(async () => {
    await Promise.all(processes.map((it) => it.stop("SIGKILL")));
    await cleanUp.disposeAsync();
    if (task.result?.state !== "fail") return rmSync(folder, { recursive: true });
    writeFileSync(join(folder, "log"), processes.map((it) => it.log()).join(""));
    console.error(`${name}: the home and the log are kept in ${folder}`);
  });
  const chain = cleanUp.adopt(await start(), (it) => it.stop());
  const plan = cleanUp.adopt(await startFreePlan(chain.url), (it) => it.stop());
  const began = performance.now();

  function write(file, text) {
    writeFileSync(join(folder, file), text, { mode: 0o600 });
    return join(folder, file);
  }
  function quorate(...args) {
    processes.push(spawnQuorate(home, args));
    return processes.at(-1).result.catch((error) => {
      throw new Error(`quorate ${args.slice(0, 2).join(" ")}: ${error.message}`);
    });
  }
  function report(step) {
    const seconds = Math.round((performance.now() - began) / 1_000);
    console.log(`${name}: ${step} (${seconds} s and ${plan.calls.length} RPC calls so far)`);
  }
  return { folder, home, chain, rpcUrl: plan.url, write, quorate, report };
}

test.concurrent.for(runs.map((run) => [run.name, run]))(
  "on %s, an agent pays an invoice, holds a large payment for its approver and passes its audit",
  async ([, run], context) => {
    const { expect } = context;
    const { folder, home, chain, rpcUrl, write, quorate, report } = await openSite(run, context);
    const [ownerKey, aliceKey] = [generatePrivateKey(), generatePrivateKey()];
    const [owner, approver] = [ownerKey, aliceKey].map(privateKeyToAddress);
    const record = join(folder, "record.json");

    async function deploy() {
      await chain.fund(owner);
      const flags = [...run.flags, "--record", record, "--yes"];
      const variables = { [run.rpcVariable]: rpcUrl, DEPLOYER_PRIVATE_KEY: ownerKey };
      const { failed, stdout, stderr } = await runHardhat(["deploy", ...flags], variables);
      expect({ failed, stderr }).toEqual({ failed: false, stderr: "" });
      const figures = (pattern) =>
        [...stdout.matchAll(pattern)].map(([, it]) => Number(it.replaceAll(",", "")));
      const [quoted] = figures(/([\d,]+) gas {2}in all/g);
      const used = figures(/([\d,]+) gas .*: 0x/g).reduce((sum, it) => sum + it);
      expect(quoted / used).toSatisfy((ratio) => ratio > 1 && ratio < 1.2);
      report(`deployed for ${used} gas, quoted ${quoted}`);
    }
    const [usdc] = await Promise.all([deployUsdc(chain, run.usdcAt), deploy()]);
    await chain.slowDown?.();
    const balanceOf = (holder) =>
      chain.client.readContract({
        address: usdc.address,
        abi: erc20Abi,
        functionName: "balanceOf",
        args: [holder],
      });

    const connect = ["--deployment", record, "--rpc", rpcUrl, "--key-file", write("owner.key", ownerKey)];
    const { settings, tokens } = await quorate("init", ...connect, "--solo");
    expect(settings.confirmations).toBeGreaterThan(1);
    expect(tokens).toEqual(run.usdcAt ? { USDC: run.usdcAt } : {});
    const keys = await quorate("keys");
    const paysGas = keys.filter(({ name }) => ["committer", "relayer"].includes(name));
    await Promise.all([
      ...paysGas.map(({ address }) => chain.fund(address)),
      quorate("agent", "create", write("alice.yaml", stringify(alice)), "--owner", approver),
      run.usdcAt ?? quorate("token", "add", "USDC", usdc.address),
    ]);
    // She signs and never sends, so she needs no ETH.
    await quorate("keys", "--add", "alice", "--key-file", write("alice.key", aliceKey));
    mkdirSync(join(folder, "invoices"));
    write("invoices/44.txt", invoice);
    if (nodeSettings) appendFileSync(join(home, "node.yaml"), stringify(nodeSettings));
    await quorate("node", "--port", "0");
    report(`the node is up, with ${settings.confirmations} confirmations`);

    const { account } = await quorate("agent", "create", write("treasury.yaml", stringify(treasury)));
    await quorate("source", "add", "invoices", join(folder, "invoices"));
    await Promise.all([
      usdc.mint(account, dollars("10000")),
      quorate("source", "grant", "invoices", "treasury", "--purpose", "Pay suppliers", "--for", "30d"),
    ]);
    report("the agent has its policy, its grant and its USDC");

    const propose = (key, amount, text) =>
      quorate("propose", "treasury", "--key", key, "--send", amount, "--to", supplier, "--text", text);
    // A small model can judge a payment, and cannot be counted on to draft one.
    if (hasModel) await propose("invoices/44.txt", "250 USDC", invoice);
    else {
      const { response } = await quorate("ask", "treasury", "Pay invoices/44.txt");
      expect(response).toContain("I propose that payment");
    }
    const paid = await quorate("decision", "show", "treasury", "--key", "invoices/44.txt");
    expect(paid).toMatchObject({ status: "executed" });
    expect(await balanceOf(supplier)).toBe(dollars("250"));
    report(`paid the invoice${why(paid)}`);

    const held = await propose("invoice-45", "4000 USDC", "Invoice 45 from our supplier, for ten desks.");
    expect(held).toMatchObject({ status: "awaiting-human" });
    expect(await balanceOf(supplier)).toBe(dollars("250"));
    const confirmed = await quorate("decision", "confirm", "treasury", "--key", "invoice-45");
    expect(confirmed).toMatchObject({ status: "executed" });
    expect([await balanceOf(supplier), await balanceOf(account)]).toEqual(["4250", "5750"].map(dollars));
    report(`paid what the approver confirmed${why(held)}`);

    // The order to pay and the proposal that it drafts are two interactions.
    const interactions = hasModel ? 2 : 3;
    expect(await quorate("audit", "treasury")).toMatchObject({ ok: true, interactions, unreachable: [] });
    report("passed its audit");
  },
);
