import { startHardhatNode, startTestChain } from "@quorate/deploy/testing";
import { ETH, noAction, Simulation, stringify } from "@quorate/protocol";
import { maxUint256, parseEther, slice, toEventSelector, zeroAddress } from "viem";
import { afterAll, describe, expect, test } from "vitest";
import { getBalance, simulateAction } from "../src/index.ts";
import { runSimulation } from "../src/internal.ts";
import { call, createWorld, someone } from "./simulate-world.ts";

const payee = someone();
const transfer = (target, amount) => ({ target, data: call("transfer(address,uint256)", payee, amount) });
const pull = ({ puller, token }, amount, allowance) => ({
  target: puller,
  data: call("pull(address,uint256)", token, amount),
  allowanceToken: token,
  allowance,
});
const changeOf = ({ balances }, asset) => {
  const { before, after } = balances.find((balance) => balance.asset === asset);
  return after - before;
};

const [anvil, hardhat] = await Promise.all([
  startTestChain().then(createWorld),
  startHardhatNode().then(createWorld),
]);
afterAll(() => Promise.all([anvil.stop(), hardhat.stop()]));

describe.each([
  ["eth_simulateV1", "simulate", anvil],
  ["Hardhat's tracer", "plain-trace", hardhat],
])("by %s", async (_name, method, world) => {
  const agent = await world.fundedAgent();

  /** Also shows that anvil's tracer, which takes overrides, sees just what its simulator does. */
  async function simulate(action, { from = agent, assets, innerPayments } = {}) {
    const subject = await world.subject(from, action, assets);
    const run = await runSimulation(world.connection, subject);
    expect(run.method).toBe(innerPayments && world === anvil ? "trace" : method);
    if (world === anvil) {
      expect(await runSimulation(world.connection, subject, "trace")).toEqual({ ...run, method: "trace" });
    }
    return Simulation.parse(run.simulation);
  }

  test("shows a payment from an account that is not deployed, and sends nothing", async () => {
    expect(await simulate({ target: payee, value: parseEther("1.5") })).toEqual({
      outcome: "succeeds",
      movements: [{ kind: "eth", asset: ETH, from: agent.account, to: payee, amount: parseEther("1.5") }],
      approvals: [],
      balances: [{ asset: ETH, before: parseEther("10"), after: parseEther("8.5") }],
      tokens: [],
      events: [],
      unseen: [],
    });
    expect(await world.connection.client.getCode({ address: agent.account })).toBeUndefined();
    expect(await getBalance(world.connection, ETH, payee)).toBe(0n);
  });

  test("shows a token transfer with its event, and each budgeted balance", async () => {
    const { token, feeToken } = world;
    const simulation = await simulate(transfer(token, 250n), { assets: [feeToken] });
    expect(simulation.movements).toEqual([
      { kind: "erc20", asset: token, from: agent.account, to: payee, amount: 250n },
    ]);
    expect(simulation.events).toMatchObject([
      { address: token, name: "Transfer", args: { to: payee, value: "250" } },
    ]);
    expect(simulation.tokens).toContainEqual({ asset: token, symbol: "USD", decimals: 6 });
    expect([ETH, token, feeToken].map((asset) => changeOf(simulation, asset))).toEqual([0n, -250n, 0n]);
  });

  test("shows the fee that a token takes", async () => {
    const { movements } = await simulate(transfer(world.feeToken, 200n));
    expect(movements.map(({ to, amount }) => [to, amount])).toEqual([
      [zeroAddress, 2n],
      [payee, 198n],
    ]);
  });

  test("shows a refund", async () => {
    const simulation = await simulate(
      { target: world.shifty, value: 10n, data: call("deposit()") },
      { innerPayments: true },
    );
    expect(simulation.movements.map(({ to, amount }) => [to, amount])).toEqual([
      [world.shifty, 10n],
      [agent.account, 5n],
    ]);
    expect(changeOf(simulation, ETH)).toBe(-5n);
  });

  test("leaves out the payments and logs of an inner call that reverts", async () => {
    const inner = await world.install(
      0,
      0,
      "LOG0",
      0,
      0,
      0,
      0,
      "CALLVALUE",
      payee,
      "GAS",
      "CALL",
      0,
      0,
      "REVERT",
    );
    const target = await world.install(
      1,
      0,
      0,
      "LOG1",
      0,
      0,
      0,
      0,
      "CALLVALUE",
      inner,
      "GAS",
      "CALL",
      2,
      0,
      0,
      "LOG1",
    );
    const { movements, events, unseen } = await simulate({ target, value: 7n }, { innerPayments: true });
    expect(movements).toEqual([{ kind: "eth", asset: ETH, from: agent.account, to: target, amount: 7n }]);
    expect(events.map(({ topics }) => BigInt(topics[0]))).toEqual([1n, 2n]);
    expect(unseen).toEqual([]);
  });

  test("finds a token that moves though neither the payload nor the policy names it", async () => {
    const target = await world.mint(agent.account);
    const { AgentRegistry } = world.connection.deployment.contracts;
    await world.send(world.owner, [
      { to: AgentRegistry, data: call("deployAccount(uint256)", BigInt(target.agentId)) },
      { to: world.token, data: call("mint(address,uint256)", target.account, 9n) },
    ]);
    const inner = call("transfer(address,uint256)", agent.account, 9n);
    const data = call("execute(address,uint256,bytes,uint8)", world.token, 0n, inner, 0);
    expect(changeOf(await simulate({ target: target.account, data }), world.token)).toBe(9n);
  });

  test("shows an NFT that leaves, and bounds no count of NFTs", async () => {
    const { testNft } = world;
    await world.send(world.owner, { to: testNft, data: call("mint(address,uint256)", agent.account, 7n) });
    const data = call("safeTransferFrom(address,address,uint256)", agent.account, payee, 7n);
    const { movements, balances } = await simulate({ target: testNft, data });
    expect(movements).toEqual([
      { kind: "erc721", asset: testNft, from: agent.account, to: payee, amount: 1n, tokenId: 7n },
    ]);
    expect(balances.map(({ asset }) => asset)).toEqual([ETH]);
  });

  test("shows standing approvals, and no revocation", async () => {
    const { token, testNft } = world;
    const approvalsOf = async (target, ...args) =>
      (await simulate({ target, data: call(...args) })).approvals;
    expect(await approvalsOf(token, "approve(address,uint256)", payee, maxUint256)).toEqual([
      { kind: "erc20", asset: token, spender: payee, amount: maxUint256 },
    ]);
    expect(await approvalsOf(testNft, "setApprovalForAll(address,bool)", payee, true)).toEqual([
      { kind: "operator", asset: testNft, spender: payee },
    ]);
    expect(await approvalsOf(token, "approve(address,uint256)", payee, 0n)).toEqual([]);
  });

  test("gives the temporary allowance, and does not take it for a standing approval", async () => {
    const from = await world.fundedAgent();
    const action = pull(world, 40n, 100n);
    await world.allow(from, [world.token], [{ target: world.puller, selector: slice(action.data, 0, 4) }]);
    const simulation = await simulate(action, { from });
    expect(simulation).toMatchObject({
      approvals: [],
      unseen: [],
      movements: [{ to: world.puller, amount: 40n }],
    });
    expect(simulation.events.map(({ name }) => name)).toEqual(["Approval", "Transfer", "Approval"]);
  });

  test("lets a target read Decisions, and not enter it", async () => {
    const target = world.connection.deployment.contracts.Decisions;
    expect((await simulate({ target, data: call("ledger()") })).outcome).toBe("succeeds");
    const payload = "execute(bytes32,(address,uint256,bytes,address,uint256),(address,int256,int256)[])";
    const data = call(payload, `0x${"00".repeat(32)}`, Object.values(noAction), []);
    expect((await simulate({ target, data })).revert).toContain("ReentrancyGuardReentrantCall");
  });

  test.each([
    [
      "a string",
      ({ reverter }) => ({ target: reverter, data: call("withString(string)", "no\n") }),
      'said "no\\n"',
    ],
    ["a panic", ({ reverter }) => ({ target: reverter, data: call("withPanic()") }), "division by zero"],
    ["too little ETH", () => ({ target: payee, value: parseEther("11") }), "no reason"],
    ["too few tokens", ({ token }) => transfer(token, 1_001n), "1000 of the 1001"],
    ["too small an allowance", (world) => pull(world, 2n, 1n), "ERC20InsufficientAllowance"],
    ["a token that returns false", ({ falseToken }) => transfer(falseToken, 1n), "moved nothing"],
    ["a token with no code", () => transfer(someone(), 1n), "moved nothing"],
    ["a target with no code", () => ({ target: payee, data: call("f()") }), "no contract at"],
    [
      "an allowance with no token",
      (world) => ({ ...pull(world, 0n, 1n), allowanceToken: payee }),
      "refused the allowance",
    ],
  ])("explains a revert over %s", async (_what, actionOf, words) => {
    const simulation = await simulate(actionOf(world));
    expect(simulation).toMatchObject({ outcome: "reverts", movements: [], unseen: [] });
    expect(simulation.revert).toContain(words);
    expect(changeOf(simulation, ETH)).toBe(0n);
  });

  test("reverts when a budgeted asset will not give a balance, as execution would", async () => {
    const { revert } = await simulate({ target: payee, value: 1n }, { assets: [world.counter] });
    expect(revert).toBe(`token ${world.counter} does not report balances`);
  });

  test("bounds no token that logs a transfer and gives no balance, and says so", async () => {
    const topic = toEventSelector("Transfer(address,address,uint256)");
    const target = await world.install(payee, agent.account, topic, 32, 0, "LOG3");
    const { balances, unseen } = await simulate({ target });
    expect(balances.map(({ asset }) => asset)).toEqual([ETH]);
    expect(unseen).toEqual(["the account's balance of 1 of the tokens that move"]);
  });

  test("keeps a report small whatever a target logs, reverts with or burns", async () => {
    const noisy = await world.install(...Array(100).fill([3_000, 0, "LOG0"]).flat());
    const noise = await simulate({ target: noisy });
    expect(noise.unseen).toEqual(["98 of its events, which do not fit in a report"]);
    expect(stringify(noise).length).toBeLessThan(16_000);
    for (const steps of [[500_000, 0, "REVERT"], ["INVALID"]]) {
      const failure = await simulate({ target: await world.install(...steps) });
      expect(failure.outcome).toBe("reverts");
      expect(stringify(failure).length).toBeLessThan(1_000);
    }
  });

  test("gives the same result for a pin after the chain has moved on", async () => {
    const target = await world.install("TIMESTAMP", 0, 0, "LOG1");
    const subject = await world.subject(agent, { target, value: 1n });
    const first = await runSimulation(world.connection, subject);
    await world.testClient.increaseTime({ seconds: 100 });
    await world.send(world.owner, { to: agent.account, value: 0n });
    await world.send(world.owner, {
      to: world.token,
      data: call("mint(address,uint256)", agent.account, 1n),
    });
    expect(await runSimulation(world.connection, subject)).toEqual(first);
  });

  test("throws for a pin that the RPC does not have", async () => {
    const subject = await world.subject(agent, { target: payee, value: 1n });
    const pin = { ...subject.pin, hash: `0x${"11".repeat(32)}` };
    await expect(simulateAction(world.connection, { ...subject, pin })).rejects.toMatchObject({
      code: "unavailable",
    });
  });
});

test("agrees with real execution on whether each action runs and on what it moves", async () => {
  const agent = await anvil.fundedAgent();
  const { connection, token, silentToken, feeToken, falseToken, shifty } = anvil;
  const actions = [
    { target: payee, value: 5n },
    ...[token, silentToken, feeToken, falseToken, someone()].map((target) => transfer(target, 300n)),
    transfer(token, 0n),
    { target: token, data: call("transfer(address,uint256)", agent.account, 1n) },
    { target: shifty, value: 10n, data: call("deposit()") },
    { target: payee, data: call("f()") },
    pull(anvil, 5n, 9n),
    pull(anvil, 9n, 5n),
    pull({ ...anvil, token: silentToken }, 5n, 9n),
  ];
  const outcomes = [];
  for (const action of actions) {
    const simulation = await anvil.simulate(agent, action);
    const real = await anvil.execute(agent, action, simulation).then(
      () => "succeeds",
      () => "reverts",
    );
    expect(simulation.outcome).toBe(real);
    outcomes.push(real);
    for (const { asset, after } of simulation.balances) {
      expect(await getBalance(connection, asset, agent.account)).toBe(after);
    }
  }
  expect(outcomes.filter((outcome) => outcome === "succeeds")).toHaveLength(8);
});

test("says what Hardhat's tracer cannot see: an allowance that the policy would hold", async () => {
  const simulation = await hardhat.simulate(await hardhat.fundedAgent(), pull(hardhat, 40n, 100n));
  expect(simulation.unseen).toContain("approvals granted");
  expect(changeOf(simulation, hardhat.token)).toBe(-40n);
});
