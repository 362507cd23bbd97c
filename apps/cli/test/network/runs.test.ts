// Payment runs through a whole network, on Circle's USDC and a 2-of-3 Safe.
import { deploySafe, deployUsdc } from "@quorate/deploy/testing";
import { ETH, hashDecisionKey, randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import {
  createWalletClient,
  encodeDeployData,
  encodeFunctionData,
  erc20Abi,
  getAddress,
  http,
  parseEther,
} from "viem";
import { beforeAll, expect, test } from "vitest";
import { always, eventually, newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork();
const USD = 1_000_000n;
const limits = { perDecision: 5_000n * USD, perPeriod: 20_000n * USD, period: 30 * 86_400 };
const people = (length) => Array.from({ length }, () => newAccount().address);
const fund = (to) => net.send({ to, data: "0x", value: parseEther("5"), description: "fund" });
const token = (functionName, ...args) => ({
  to: usdc.address,
  data: encodeFunctionData({ abi: erc20Abi, functionName, args }),
});
const dollarsOf = async (holder) => (await sdk.getBalance(net.connection, usdc.address, holder)) / USD;
const line = (payee, dollars, reference) => ({
  payee,
  asset: usdc.address,
  amount: BigInt(dollars) * USD,
  reference,
});
const transfer = (payee, dollars) => ({
  target: usdc.address,
  data: token("transfer", payee, BigInt(dollars) * USD).data,
});
const pay = ({ agentId }, key, payments, more) =>
  sdk.proposeRun(net.connection, net.nodes, { agentId, key, payments, ...more });
const statusesOf = ({ runs }) => runs.map(({ key, status, lines }) => [key, status, lines.length]);
const reasonsOf = ({ skipped }) => skipped.map(({ reason }) => reason);

const usdc = {};
beforeAll(async () => {
  Object.assign(usdc, await deployUsdc({ client: net.connection.client, url: net.rpcUrl, fund }));
});

async function newPayer(policy = {}, fields = {}) {
  const ether = { asset: ETH, ...limits, perDecision: parseEther("1"), perPeriod: parseEther("3") };
  const rules = {
    limits: [
      { asset: ETH, amount: parseEther("5") },
      { asset: usdc.address, amount: 8_000n * USD },
    ],
  };
  const budgets = [ether, { asset: usdc.address, ...limits }];
  const agent = await net.createAgent(
    { rules, ...fields },
    { budgets, calls: sdk.runCalls(net.connection), ...policy },
  );
  await usdc.mint(agent.account, 50_000n * USD);
  return agent;
}

test("a run pays each line once, however often it is sent, and says when a paid line has changed", async () => {
  const [agent, [a, b, c, d]] = [await newPayer(), people(4)];
  const payments = [line(a, 100), line(b, 200, "INV-7"), { payee: c, asset: ETH, amount: parseEther("0.1") }];
  const first = await pay(agent, "2027-01", payments);
  expect(statusesOf(first)).toEqual([["2027-01", "executed", 3]]);
  expect(first.lines.map(({ key }) => key)).toEqual([`2027-01@${a}`, `INV-7@${b}`, `2027-01@${c}`]);
  expect(first.runs[0].simulation.risks).toEqual([]);
  expect(first.runs[0].lineKeys).toContainEqual({ key: `INV-7@${b}`, reference: "INV-7" });

  const again = await pay(agent, "2027-01", payments.toReversed());
  expect(again).toMatchObject({ lines: [], runs: [], earlier: [{ key: "2027-01", status: "executed" }] });
  expect(reasonsOf(again)).toEqual(["paid", "paid", "paid"]);

  const more = await pay(agent, "2027-01", [line(a, 100), line(b, 250, "inv-7"), line(d, 50)]);
  expect(statusesOf(more)).toEqual([["2027-01#2", "executed", 1]]);
  expect(reasonsOf(more)).toEqual(["paid", "conflict"]);
  expect(more.skipped[1].message).toMatch(/NOT paid as written: it asks for 250 .* was paid as 200/);

  expect(statusesOf(await pay(agent, "2027-02", [line(a, 100)]))).toEqual([["2027-02", "executed", 1]]);
  expect(await Promise.all([a, b, d].map(dollarsOf))).toEqual([200n, 200n, 50n]);
  expect(await net.balanceOf(c)).toBe(parseEther("0.1"));
});

test("a bill is paid once alone or in a run, in either order, and a suspected repeat delays no other line", async () => {
  const [agent, [a, b, c, d]] = [await newPayer(), people(4)];
  await net.propose(agent, "INV-1", transfer(a, 10));
  await net.propose(agent, "inv 3", transfer(c, 30));
  const run = await pay(agent, "bills", [line(a, 10, "INV-1"), line(b, 20, "INV-2"), line(c, 30, "INV-3")]);
  expect(reasonsOf(run)).toEqual(["paid"]);
  expect(statusesOf(run)).toEqual([
    ["bills", "executed", 1],
    ["bills#2", "awaiting-human", 1],
  ]);
  expect(run.runs[1].simulation.flags).toEqual([expect.stringMatching(/^Line 1 may repeat .*"inv 3"/)]);
  expect(reasonsOf(await pay(agent, "later", [line(c, 30, "INV-3")]))).toEqual(["open"]);

  for (const key of ["inv-2", `INV-2@${b}`])
    await expect(net.propose(agent, key, transfer(b, 21))).rejects.toMatchObject({ code: "already_decided" });
  expect(await net.propose(agent, "INV 2", transfer(b, 20))).toMatchObject({ hold: "flagged" });
  expect(await net.propose(agent, "INV-3", transfer(c, 31))).toMatchObject({ hold: "flagged" });
  expect(await net.propose(agent, "INV-2", transfer(d, 20))).toMatchObject({ status: "executed" });
  expect(await Promise.all([a, b, c].map(dollarsOf))).toEqual([10n, 20n, 30n]);
});

test("lines that cannot be paid are left out, and those that need a person wait in a run of their own", async () => {
  const [listed, blocked, large, stranger] = people(4);
  const refuser = net.connection.deployment.contracts.Committees;
  const agent = await newPayer({ anyPayee: false, payees: [listed, blocked, large, refuser] });
  await usdc.block(blocked);
  const payments = [
    line(listed, 1),
    line(blocked, 2),
    line(large, 6_000),
    line(stranger, 4),
    { payee: refuser, asset: ETH, amount: 1n },
  ];
  const run = await pay(agent, "mixed", payments);
  expect(run.skipped).toMatchObject([
    { payee: blocked, reason: "unpayable", message: expect.stringContaining("blacklisted") },
    { payee: refuser, reason: "unpayable" },
  ]);
  expect(statusesOf(run)).toEqual([
    ["mixed", "executed", 1],
    ["mixed#2", "awaiting-human", 2],
  ]);

  const addressBook = { entries: [{ name: "Nimbus", address: large }] };
  const terms = await sdk.getTerms(net.connection, run.runs[1], {
    tokens: { USDC: usdc.address },
    addressBook,
  });
  expect(terms).toMatchObject({ title: "Pay 6,004 USDC in 2 payments", cautions: [] });
  expect(terms.text).toContain(`. 6,000 USDC to Nimbus, ${large}`);
  expect(terms.text).toContain(`. 4 USDC to ${stranger}`);
  expect(await sdk.confirmDecision(net.connection, net.nodes, run.runs[1])).toMatchObject({
    status: "executed",
  });

  await expect(pay(agent, "huge", [line(listed, 60_000)])).rejects.toMatchObject({
    outcome: "did-not",
    message: expect.stringContaining("holds 43995"),
  });
  const {
    runs: [refused],
  } = await pay(agent, "rules", [line(large, 8_001)]);
  expect(refused).toMatchObject({
    status: "rejected",
    reason: expect.stringMatching(`Line 1, to ${large}.*above the rules' limit`),
  });
  expect((await pay(agent, "rules", [line(large, 8_001)])).runs).toMatchObject([
    { repeated: true, attempt: 1 },
  ]);
});

test("200 lines simulate in full", async () => {
  const { runs } = await pay(
    await newPayer(),
    "all",
    people(200).map((payee) => line(payee, 20)),
  );
  expect(runs).toMatchObject([{ status: "executed", simulation: { unseen: [], risks: [] } }]);
  expect(runs[0].simulation.summary.filter((it) => it.startsWith("Line"))).toHaveLength(200);
});

test("a Safe pays within its mandate at once, and a run above it waits whole until the Safe approves", async () => {
  const { connection } = net;
  const [agent, staff] = [await newPayer({ anyPayee: false }), people(3)];
  const { agentId, transfers } = agent;
  const wallet = createWalletClient({ account: net.owner, transport: http(net.rpcUrl) });
  const send = async (call) =>
    connection.client.waitForTransactionReceipt({
      hash: await wallet.sendTransaction({ ...call, chain: null }),
      pollingInterval: 50,
    });
  const deployContract = async (contract) =>
    (await send({ data: encodeDeployData(contract) })).contractAddress;
  const safe = await deploySafe(
    { client: connection.client, send, deployContract },
    [newAccount(), newAccount(), newAccount()],
    2,
  );
  const from = getAddress(safe.address);
  await usdc.mint(from, 100_000n * USD);
  const salaries = (dollars) => staff.map((payee) => line(payee, dollars));
  await expect(pay(agent, "01", salaries(1_000), { from })).rejects.toThrow("quorate mandate grant");

  const mandate = { agentId, token: usdc.address, transfers, ...limits, end: 2 ** 39, payees: staff };
  await safe.execute(sdk.grantMandateTransaction(connection, mandate));
  await safe.execute(token("approve", connection.deployment.contracts.Mandates, 20_000n * USD));
  expect(statusesOf(await pay(agent, "01", salaries(1_000), { from }))).toEqual([["01", "executed", 3]]);

  const payments = [...salaries(3_000), line(newAccount().address, 5)];
  const { runs } = await pay(agent, "02", payments, { from });
  const waits = expect.stringContaining(`waits for its funder, ${from}`);
  expect(runs).toMatchObject([{ status: "approved", awaitsFunder: from, blocked: waits, reason: waits }]);
  expect((await sdk.getTerms(connection, runs[0])).run).toMatchObject({
    funder: from,
    totals: [{ amount: 9_005n * USD }],
  });
  expect(await pay(agent, "02", payments, { from })).toMatchObject({
    runs: [],
    earlier: [{ awaitsFunder: from }],
  });
  expect(net.logs.filter(({ decisionId }) => decisionId === runs[0].decisionId)).toEqual([]);

  const approval = { ...sdk.runOf(connection, runs[0].action), validUntil: runs[0].deadline };
  await safe.execute(sdk.approveRunTransaction(connection, approval));
  await eventually(async () => expect(await dollarsOf(from)).toBe(87_995n));
  expect(await dollarsOf(agent.account)).toBe(50_000n);
});

test("a run cannot hide a repeat, by false names, by no names or by another encoding", async () => {
  const { connection } = net;
  const [agent, [payee]] = [await newPayer(), people(1)];
  const { agentId } = agent;
  net.lobes.splice(0, 3, always(true), always(true), always(true));
  await net.propose(agent, "INV-1", payment(payee, "0.5"));
  const runWith = (key) =>
    sdk.runAction(connection, { agentId, lines: [{ key, payee, asset: ETH, amount: parseEther("0.5") }] });

  const proposal = {
    key: "a",
    attempt: 1,
    action: runWith(hashDecisionKey("x")),
    toleranceBps: 0,
    lines: [{ key: "y" }],
  };
  await expect(net.submit(agent, { proposal })).rejects.toThrow("not those that its proposal names");
  expect(await net.propose(agent, "b", runWith(randomHash()))).toMatchObject({ hold: "flagged" });
  const padded = runWith(randomHash());
  const { simulation } = await net.propose(agent, "c", { ...padded, data: `${padded.data}00` });
  expect(simulation.flags).toEqual([expect.stringContaining("not exactly a run")]);
  expect(await net.balanceOf(payee)).toBe(parseEther("0.5"));
});
