// On Circle's USDC, a 2-of-3 Safe and Zodiac Roles, each from its makers' bytecode.
import { deployRoles, deploySafe, deployUsdc } from "@quorate/deploy/testing";
import { boundsOf, ETH, randomHash } from "@quorate/protocol";
import {
  encodeFunctionData,
  erc20Abi,
  hashTypedData,
  parseAbi,
  parseEther,
  stringToHex,
  toFunctionSelector,
} from "viem";
import { describe, expect, test } from "vitest";
import { decodeEvents } from "../../src/events/event.ts";
import * as sdk from "../../src/index.ts";
import { randomAddress, setUp } from "./fixture.ts";

const { chain, connection, deployment, owner, mint, decide } = await setUp();
const { Mandates } = deployment.contracts;
const { client } = chain.connection;
const fund = (address) => chain.testClient.setBalance({ address, value: parseEther("1000") });
const usdc = await deployUsdc({ client, url: chain.rpcUrl, fund });
const token = usdc.address;
const signers = await Promise.all([0, 1, 2].map(() => chain.newAccount()));
const host = { ...chain, client, send: (call) => chain.send(owner, call) };
const newSafe = () => deploySafe(host, signers, 2);

const USD = 1_000_000n;
const limits = { perDecision: 5_000n * USD, perPeriod: 10_000n * USD, period: 30 * 86_400 };
const staff = Array.from({ length: 25 }, randomAddress);
const linesTo = (payees, amount, asset = token) =>
  payees.map((payee) => ({ key: randomHash(), payee, asset, amount }));
const balanceOf = (holder) => sdk.getBalance(connection, token, holder);
const call = (to, abi, functionName, ...args) => ({
  to,
  data: encodeFunctionData({ abi, functionName, args }),
});
const allow = (amount) => call(token, erc20Abi, "approve", Mandates, amount);
const grant = ({ agentId, transfers }, more = {}) =>
  sdk.grantMandateTransaction(connection, {
    agentId,
    token,
    transfers,
    ...limits,
    end: 2 ** 39,
    payees: staff,
    ...more,
  });

async function newAgent(payees = { anyPayee: false, payees: staff }) {
  const agent = await mint();
  const budgets = [
    { asset: token, ...limits },
    { asset: ETH, ...limits, perDecision: parseEther("1"), perPeriod: parseEther("1") },
  ];
  const policy = { budgets, ...payees, calls: sdk.runCalls(connection), approver: 0 };
  await chain.send(owner, sdk.setPolicyTransaction(connection, { agentId: agent.agentId, policy }));
  await Promise.all([usdc.mint(agent.account, 50_000n * USD), fund(agent.account)]);
  return agent;
}

async function simulate(agent, run) {
  const action = sdk.runAction(connection, { agentId: agent.agentId, ...run });
  const { number, hash, timestamp } = await client.getBlock();
  const pin = { number: Number(number), hash, timestamp: Number(timestamp) };
  return {
    action,
    simulation: await sdk.simulateAction(connection, { agent, action, pin, assets: [token] }),
  };
}

/** Simulates a run, expecting to see every line, and commits its approval with the bounds that this gives. */
async function approve(agent, run, { execute = true } = {}) {
  const { action, simulation } = await simulate(agent, run);
  expect(simulation.revert).toBeUndefined();
  expect(simulation).toMatchObject({ outcome: "succeeds", unseen: [], approvals: [] });
  expect(simulation.movements).toEqual(
    expect.arrayContaining(
      run.lines.map(({ payee: to, asset, amount }) => expect.objectContaining({ to, asset, amount })),
    ),
  );
  return decide(agent.agentId, { key: randomHash(), action, bounds: boundsOf(simulation, 0), execute });
}

describe("a run from the account", () => {
  test("pays USDC and ETH together, tells the feed of each line, and is then paid", async () => {
    const agent = await newAgent();
    const run = {
      agentId: agent.agentId,
      lines: [...linesTo(staff.slice(0, 3), USD), ...linesTo([staff[3]], 7n, ETH)],
    };
    const { receipt, action } = await approve(agent, run);
    const paid = decodeEvents(connection, receipt.logs).filter(({ name }) => name === "Paid");
    expect(new Set(paid.map(({ args: { agentId, payer, ...line } }) => line))).toEqual(new Set(run.lines));
    expect(new Set(sdk.runOf(connection, action).lines)).toEqual(new Set(run.lines));
    expect(await sdk.getPaidAt(connection, { ...run, ...run.lines[0] })).toBe(Number(receipt.blockNumber));

    const lines = [...linesTo([randomAddress(), staff[0]], USD), run.lines[3], run.lines[0]];
    const { statuses } = await sdk.checkRun(connection, { ...run, lines });
    expect(statuses).toEqual(["payee-not-listed", "payable", "paid", "paid"]);
  });

  test.each([
    ["USDC", token],
    ["ETH", ETH],
  ])("of 200 lines of %s to new holders simulates in full, and fits a transaction", async (_, asset) => {
    const payees = Array.from({ length: 200 }, randomAddress);
    const agent = await newAgent({ anyPayee: false, payees });
    const { receipt } = await approve(agent, { lines: linesTo(payees, USD, asset) });
    expect((await client.getTransaction({ hash: receipt.transactionHash })).gas).toBeLessThan(2 ** 24);
    expect(await sdk.getBalance(connection, asset, payees[199])).toBe(USD);
  });

  test("names the line that USDC's block list stops", async () => {
    const lines = linesTo([randomAddress(), randomAddress()], USD);
    await usdc.block(lines[1].payee);
    const { simulation } = await simulate(await newAgent({ anyPayee: true, payees: [] }), { lines });
    expect(simulation.revert).toMatch(new RegExp(`${lines[1].key} failed.*blacklisted`));
  });
});

describe("an action", () => {
  const [line, other] = linesTo(staff, USD);

  test.each([
    ["no lines", { lines: [] }],
    ["201 lines", { lines: linesTo(Array(201).fill(staff[0]), USD) }],
    ["a key twice", { lines: [line, { ...line, asset: ETH }] }],
    ["two tokens", { lines: [line, { ...other, asset: randomAddress() }] }],
    ["ETH under a mandate", { lines: [{ ...line, asset: ETH }], funder: randomAddress() }],
  ])("is not made of %s", (_, run) => {
    expect(() => sdk.runAction(connection, { agentId: 1, ...run })).toThrow(
      expect.objectContaining({ code: "invalid_input" }),
    );
  });

  test("is the same for any order of lines, and is a run only in that exact form", () => {
    const action = sdk.runAction(connection, { agentId: 1, lines: [line, other] });
    expect(sdk.runAction(connection, { agentId: 1, lines: [other, line] })).toEqual(action);
    const changes = [
      { data: `${action.data}00` },
      { data: "0x" },
      { value: 1n },
      { allowance: 3n * USD },
      { target: Mandates },
    ];
    for (const change of changes) expect(sdk.runOf(connection, { ...action, ...change })).toBeUndefined();
  });
});

describe("a mandate", () => {
  test("from a Safe pays within its limits, and above them once the Safe has signed", async () => {
    const [agent, safe] = [await newAgent({ anyPayee: false, payees: [] }), await newSafe()];
    const { agentId } = agent;
    const id = { agentId, funder: safe.address, token };
    await usdc.mint(safe.address, 1_000_000n * USD);
    await safe.execute([allow(10_000n * USD), grant(agent)]);
    await approve(agent, { ...id, lines: linesTo(staff, 100n * USD) });
    expect(await sdk.listMandateIds(connection, { agentId })).toEqual([id]);
    expect(await sdk.getMandate(connection, id)).toMatchObject({
      ...limits,
      live: true,
      spent: 2_500n * USD,
    });

    // More than the allowance too, and as long as a run can be.
    const run = { ...id, lines: linesTo(Array.from({ length: 200 }, randomAddress), 100n * USD) };
    expect((await sdk.checkRun(connection, run)).hold).toBe("payee-not-listed");
    const held = await approve(agent, run, { execute: false });
    expect(await sdk.checkExecution(connection, held)).toContain("above its mandate");
    const approval = sdk.approveRunTransaction(connection, { ...run, validUntil: held.deadline });
    await safe.execute([allow(27_500n * USD), approval, sdk.executeTransaction(connection, held)]);
    expect(await balanceOf(safe.address)).toBe(977_500n * USD);

    await safe.execute(sdk.revokeMandateTransaction(connection, id));
    const { simulation } = await simulate(agent, { ...id, lines: linesTo(staff, USD) });
    expect(simulation.revert).toContain("no live mandate");
  });

  test.each(["Safe", "key"])("takes a %s's signature for a run above it", async (kind) => {
    const agent = await newAgent();
    const [safe, key] = [kind === "Safe" && (await newSafe()), await chain.newAccount()];
    const funder = (safe || key).address;
    await usdc.mint(funder, 6_000n * USD);
    const setting = [allow(6_000n * USD), grant(agent)];
    await (safe ? safe.execute(setting) : chain.send(key, setting));

    const run = {
      agentId: agent.agentId,
      funder,
      lines: linesTo(staff.slice(0, 2), 3_000n * USD),
      validUntil: 2 ** 39,
    };
    const held = await approve(agent, run, { execute: false });
    const typedData = await sdk.getRunApprovalTypedData(connection, run);
    const relay = (signature) =>
      sdk.sendTransaction(connection, owner, sdk.approveRunTransaction(connection, run, signature));
    await expect(relay(await signers[0].signTypedData(typedData))).rejects.toThrow(
      "did not sign this approval",
    );
    await relay(await (safe ? safe.sign(hashTypedData(typedData)) : key.signTypedData(typedData)));
    await chain.send(owner, sdk.executeTransaction(connection, held));
    expect(await balanceOf(funder)).toBe(0n);
  });

  test("rests on a role with no allowance, which no other funder can name", async () => {
    const [agent, safe] = [await newAgent(), await newSafe()];
    await usdc.mint(safe.address, 10_000n * USD);
    const roles = await deployRoles(host, safe);
    await roles.allowTransfers({ role: "payables", member: Mandates, token });
    const role = { modifier: roles.address, key: stringToHex("payables", { size: 32 }) };
    await safe.execute(grant(agent, { role }));
    await expect(sdk.sendTransaction(connection, owner, grant(agent, { role }))).rejects.toThrow(
      "not a Roles modifier of",
    );

    const funder = safe.address;
    await approve(agent, { funder, lines: linesTo(staff, 100n * USD) });
    expect(await balanceOf(funder)).toBe(7_500n * USD);
    const held = await approve(agent, { funder, lines: linesTo(staff, 300n * USD) }, { execute: false });
    expect(await sdk.checkExecution(connection, held)).toContain("above its mandate");

    const abi = parseAbi(["function revokeFunction(bytes32, address, bytes4)"]);
    const transfer = toFunctionSelector("transfer(address,uint256)");
    await safe.execute(call(role.modifier, abi, "revokeFunction", role.key, token, transfer));
    expect((await simulate(agent, { funder, lines: linesTo(staff, USD) })).simulation.revert).toContain(
      "failed",
    );
  });
});
