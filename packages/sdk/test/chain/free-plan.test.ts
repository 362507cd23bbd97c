import { decisionsAbi, interactionLedgerAbi } from "@quorate/contracts";
import { startFreePlan } from "@quorate/deploy/testing";
import { randomHash } from "@quorate/protocol";
import { decodeFunctionResult, encodeFunctionResult, toFunctionSelector } from "viem";
import { describe, expect, onTestFinished, test } from "vitest";
import * as sdk from "../../src/index.ts";
import {
  cacheReads,
  decisionTopics,
  getEntries,
  getLogs,
  getProvenEntries,
  getRequestMade,
  noteBlock,
  toHintedLog,
} from "../../src/internal.ts";
import { setUp } from "./fixture.ts";

const { chain, proxy, connect, owner, mint, mintTreasury, commit, decide } = await setUp();
const direct = chain.connection;
const mine = (blocks) => chain.testClient.mine({ blocks });

const { agentId } = await mintTreasury();
await commit(agentId);
await mine(100);
const paid = await decide(agentId, { key: "paid" });
await mine(100);
await chain.send(owner, sdk.executeTransaction(direct, paid));
await mine(100);
const held = await decide(agentId, { key: "held", eth: "5" });
const asked = { agentId, text: "Hello", deadline: 2 ** 39 };
const requestId = sdk.requestIdIn(direct, await chain.send(owner, sdk.requestTransaction(direct, asked)));
await mine(700);

const everything = { fromBlock: 0, toBlock: (await sdk.getPin(direct)).number };
const entries = await getEntries(direct, { agentId, ...everything });
const decisions = await sdk.listDecisions(direct, agentId);
const logs = (await getLogs(direct, { ...decisionTopics(direct, agentId), ...everything })).map(toHintedLog);
const honest = {
  entries,
  decisions: decisions.map(({ decisionId, decidedAt }) => ({
    decisionId,
    blockNumber: decidedAt,
    logs: logs.filter(({ topics }) => topics[2] === decisionId),
  })),
};

/** A connection through a free plan, to a committee whose members say these things. */
async function onFreePlan(members, options) {
  const plan = await startFreePlan(chain.rpcUrl, { lagEvery: 0, ...options });
  onTestFinished(plan.stop);
  const hints = {
    async *entries() {
      for (const member of members) yield member.entries;
    },
    decisions: async (_agentId, id) =>
      members.map((member) => member.decisions.filter(({ decisionId }) => !id || decisionId === id)),
  };
  const logCalls = () => plan.calls.filter(({ method }) => method === "eth_getLogs").length;
  return { connection: { ...connect({ rpcUrl: plan.url }), hints }, plan, logCalls };
}

describe("on an RPC that gives 10 blocks of logs", () => {
  test("a history and its decisions cost a call for each block that has their events", async () => {
    const { connection, logCalls } = await onFreePlan([honest]);
    expect(await getProvenEntries(connection, agentId)).toEqual(entries);
    expect(logCalls()).toBe(1 + 3);
    expect(await sdk.listDecisions(connection, agentId)).toEqual(decisions);
    expect(logCalls()).toBe(4 + 3 + 1);
    expect(await sdk.getDecision(connection, paid.decisionId)).toEqual(decisions[0]);
    expect(logCalls()).toBe(8 + 2);
  });

  test.each([
    ["a record", { record: randomHash() }],
    ["an executor", { executor: owner.address }],
    ["a transaction", { txHash: randomHash() }],
    ["a block", { blockNumber: entries[1].blockNumber - 50 }],
  ])("a member that lies about %s is passed over", async (_what, lie) => {
    const liar = { ...honest, entries: entries.with(1, { ...entries[1], ...lie }) };
    const { connection, logCalls } = await onFreePlan([liar, honest]);
    expect(await getProvenEntries(connection, agentId)).toEqual(entries);
    expect(logCalls()).toBeLessThan(12);
  });

  test("a member cannot put its own log in the place of the chain's", async () => {
    const [first, second] = honest.decisions;
    const forged = { ...second.logs[0], data: first.logs[0].data, logIndex: 99 };
    const { connection } = await onFreePlan([{ ...honest, decisions: [{ ...second, logs: [forged] }] }]);
    expect(await sdk.getDecision(connection, held.decisionId)).toEqual(decisions[1]);
  });

  test("a member cannot hide a decision that another knows", async () => {
    const { connection } = await onFreePlan([{ entries: [], decisions: [] }, honest]);
    expect(await sdk.listDecisions(connection, agentId)).toEqual(decisions);
  });

  test("with no member's word the chain is searched, to the same result", async () => {
    const { connection } = await onFreePlan([]);
    expect(await getProvenEntries(connection, agentId)).toEqual(entries);
    expect(await sdk.listDecisions(connection, agentId)).toEqual(decisions);
  });

  test.each([10, 100_000])(
    "members' copies stand in for logs that it has pruned, at a range of %i",
    async (logBlocks) => {
      const { connection, logCalls } = await onFreePlan([honest], { keptLogBlocks: 50, logBlocks });
      expect(await getProvenEntries(connection, agentId)).toEqual(entries);
      expect(await sdk.listDecisions(connection, agentId)).toEqual(decisions);
      expect(logCalls()).toBeLessThan(25);
    },
  );
});

test("null for no logs is no logs", async () => {
  proxy.inject(({ method }) => (method === "eth_getLogs" ? { result: null } : undefined));
  expect(await getEntries(connect(), { agentId, ...everything })).toEqual([]);
});

describe.each([1, 24_000_000])("where block.number is another chain's, such as %i", (number) => {
  const views = [
    [decisionsAbi, "getDecision", "getDecision(bytes32)", { decidedAt: number }],
    [interactionLedgerAbi, "getRequest", "getRequest(uint256)", { blockNumber: number }],
  ];
  const asArbitrum = async ({ method, params }, forward) => {
    const view =
      method === "eth_call" && views.find((it) => params[0].data.startsWith(toFunctionSelector(it[2])));
    if (!view) return undefined;
    const [abi, functionName, , fields] = view;
    const state = decodeFunctionResult({ abi, functionName, data: (await forward()).result });
    return { result: encodeFunctionResult({ abi, functionName, result: { ...state, ...fields } }) };
  };

  test("a request and a decision are still found", async () => {
    proxy.inject(asArbitrum);
    expect(await getRequestMade(connect(), requestId)).toMatchObject(asked);
    expect(await sdk.getDecision(connect(), paid.decisionId)).toEqual(decisions[0]);
  });
});

describe("with a backend that is a block behind", () => {
  test("a read at the newest block is retried", async () => {
    const { connection } = await onFreePlan([], { lagEvery: 2, lagMs: 60_000 });
    const agent = await mint();
    const { hash: blockHash } = await sdk.getPin(direct);
    for (const _ of [1, 2, 3])
      expect(await sdk.getAgent(connection, agent.agentId, { blockHash })).toEqual(agent);
  });

  test("no read of the latest block is from before one that was noted", async () => {
    const { connection } = await onFreePlan([], { lagEvery: 3, lagMs: 60_000 });
    const agent = await mint();
    noteBlock(connection, (await sdk.getPin(direct)).number);
    for (const _ of [1, 2, 3]) expect(await sdk.resolveAgent(connection, agent.label)).toEqual(agent);
  });
});

describe("a client that caches", () => {
  const readAll = async (connection) => {
    const at = { blockHash: (await sdk.getPin(direct)).hash };
    return Promise.all([
      sdk.getAgent(connection, agentId, at),
      sdk.getPolicy(connection, agentId, at),
      sdk.getAgent(connection, 9_999, at).catch((error) => error.code),
    ]);
  };

  test("makes one call for views at one block, each with its own result, and none to repeat them", async () => {
    const connection = cacheReads(connect());
    proxy.calls.length = 0;
    expect(await readAll(connection)).toEqual(await readAll(direct));
    expect((await readAll(connection))[2]).toBe("not_found");
    expect(proxy.calls).toHaveLength(1);
  });

  test.each([
    ["refuses", { error: { code: -32602, message: "too many arguments, want at most 2" } }],
    ["ignores", { result: "0x" }],
  ])("makes them one by one if the RPC %s state overrides", async (_how, reply) => {
    proxy.inject(({ params }) => (params[2] ? reply : undefined));
    expect(await readAll(cacheReads(connect()))).toEqual(await readAll(direct));
  });
});
