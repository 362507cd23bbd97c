import { startHardhatNode, startTestChain } from "@quorate/deploy/testing";
import { randomHash } from "@quorate/protocol";
import { numberToHex } from "viem";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { followEvents, getPin, pauseTransaction, resumeTransaction } from "../../src/index.ts";
import { setUp } from "../chain/fixture.ts";

/** The events that a consumer holds after these items. */
const applied = (items) =>
  items.reduce((events, item) => {
    if (item.type === "rollback") return events.filter((it) => it.blockNumber <= item.blockNumber);
    return item.type === "event" ? events.concat(item) : events;
  }, []);
const idsOf = (items) => applied(items).map((it) => `${it.name} ${it.blockHash} ${it.logIndex}`);
const seqsOf = (items) =>
  applied(items).flatMap((it) => (it.name === "Interaction" ? Number(it.args.seq) : []));
const rollbacksOf = (items) => items.filter(({ type }) => type === "rollback");
const refusal = (message, code = -32000) => ({ error: { code, message } });

describe.each([
  ["anvil", startTestChain],
  ["Hardhat's node", startHardhatNode],
])("on %s", async (_name, start) => {
  const { chain, proxy, connection, committee, owner, mint, commit, decide } = await setUp(start);
  const { testClient } = chain;
  const stops = [];
  let agentId = 0;
  let fromBlock = 0;
  beforeEach(async () => {
    fromBlock = (await getPin(connection)).number + 1;
    ({ agentId } = await mint());
  });
  afterEach(() => Promise.all(stops.splice(0).map((stop) => stop())));

  const read = (options = {}, via = connection) =>
    Array.fromAsync(followEvents(via, { agentId, fromBlock, follow: false, pollMs: 8, ...options }));
  const truth = (options) => read(options, chain.connection);
  const entries = (length) =>
    Array.from({ length }, () => ({ record: randomHash(), executor: committee.member.address }));
  const mine = (blocks) => testClient.mine({ blocks });
  const age = () => mine(33);

  function watch(options = {}) {
    const stop = new AbortController();
    const [items, waits] = [[], []];
    const onWait = ({ message }) => waits.push(message);
    const ended = (async () => {
      const feed = followEvents(connection, {
        agentId,
        fromBlock,
        pollMs: 8,
        signal: stop.signal,
        onWait,
        ...options,
      });
      for await (const item of feed) items.push(item);
    })();
    stops.push(() => {
      stop.abort();
      return ended;
    });
    const until = (check) => vi.waitFor(check, { timeout: 120_000, interval: 10 });
    async function catchesUp() {
      const { number } = await getPin(chain.connection);
      await until(() => expect(items.at(-1)).toMatchObject({ type: "checkpoint", blockNumber: number }));
    }
    return {
      items,
      waits,
      catchesUp,
      waitsFor: (pattern) => until(() => expect(waits.join()).toMatch(pattern)),
    };
  }

  /** Leaves out of every list of logs those that `isLost`, with no error. */
  const lose =
    (isLost) =>
    async ({ method }, forward) =>
      method === "eth_getLogs"
        ? { result: (await forward()).result.filter((log) => !isLost(log)) }
        : undefined;
  const pruneBefore =
    (number) =>
    async ({ method, params }) => {
      const blockHash = method === "eth_call" && params[1].blockHash;
      const isOld = blockHash && (await chain.connection.client.getBlock({ blockHash })).number < number;
      return isOld
        ? refusal("missing trie node 5d1b (path ) state 0x5d1b is not available, not found")
        : undefined;
    };

  test("gives an agent's events in order, with enums by name, and nobody else's", async () => {
    const { decisionId } = await decide(agentId, { approved: false });
    await commit((await mint()).agentId);
    const events = applied(await read());
    expect(events.every(({ args }) => args.agentId === BigInt(agentId))).toBe(true);
    expect(events.find(({ name }) => name === "AgentMinted").args.role).toBe("expert");
    expect(events.slice(-2)).toMatchObject([
      { contract: "InteractionLedger", name: "Interaction", args: { seq: 1n } },
      { contract: "Decisions", name: "Decided", args: { decisionId, status: "rejected", hold: "none" } },
    ]);
  });

  test("resumes from every cursor with exactly what came next, also inside a block", async () => {
    await commit(agentId, { entries: entries(3) });
    await commit(agentId);
    const items = await read();
    for (const [index, { cursor }] of items.entries()) {
      const rest = await read({ cursor });
      expect(idsOf(rest)).toEqual(idsOf(items.slice(index + 1)));
      expect(rollbacksOf(rest)).toEqual([]);
    }
    expect(seqsOf(items)).toEqual([1, 2, 3, 4]);
  });

  test("holds back an event until its block is deep enough", async () => {
    await commit(agentId);
    await mine(1);
    expect(seqsOf(await read({ confirmations: 3 }))).toEqual([]);
    expect(seqsOf(await read({ confirmations: 2 }))).toEqual([1]);
  });

  test("gives each of the deployment's logs once through limits on range and quota", async () => {
    await commit(agentId, { entries: entries(2) });
    await age();
    let calls = 0;
    proxy.inject(({ method, params: [filter] }) => {
      if (method !== "eth_getLogs") return undefined;
      if (++calls === 3) return { status: 429, body: "Too many requests" };
      return filter.toBlock - filter.fromBlock >= 4 ? refusal("range exceeds limit of 4", -32602) : undefined;
    });
    const { contracts, startBlock } = connection.deployment;
    const { AgentRegistry, Committees, InteractionLedger, Decisions, SourceGrants } = contracts;
    const address = [AgentRegistry, Committees, InteractionLedger, Decisions, SourceGrants];
    const logs = await chain.connection.client.getLogs({ address, fromBlock: BigInt(startBlock) });
    const events = applied(await read({ agentId: undefined, fromBlock: undefined }));
    expect(events.map((it) => [it.txHash, it.logIndex])).toEqual(
      logs.map((it) => [it.transactionHash, it.logIndex]),
    );
  });

  test.each([
    ["an agent's", () => agentId],
    ["the deployment's", () => undefined],
  ])("%s feed sees a short list, and gives nothing past the gap until it is whole", async (_, scope) => {
    const feed = watch({ agentId: scope() });
    await feed.catchesUp();
    proxy.inject(lose((log) => Number(log.topics[2]) === 1));
    await commit(agentId);
    await feed.waitsFor(/do not add up to the history/);
    await commit(agentId);
    expect(seqsOf(feed.items)).toEqual([]);
    proxy.inject();
    await feed.catchesUp();
    expect(seqsOf(feed.items)).toEqual([1, 2]);
    expect(rollbacksOf(feed.items)).toEqual([]);
  });

  test("refuses an interaction whose hash does not lead to the ledger's head", async () => {
    await commit(agentId);
    proxy.inject(async ({ method }, forward) => {
      if (method !== "eth_getLogs") return undefined;
      const alter = (log) =>
        Number(log.topics[2]) === 1 && log.topics[3] ? { ...log, data: randomHash() } : log;
      return { result: (await forward()).result.map(alter) };
    });
    await expect(read()).rejects.toThrow(/do not add up/);
  });

  test("loses no unnumbered event to a node that lags behind the head", async () => {
    const feed = watch();
    await feed.catchesUp();
    proxy.inject(({ method, params: [filter] }) => {
      if (method === "eth_getLogs") return filter.blockHash ? refusal("unknown block") : { result: [] };
    });
    await chain.send(owner, pauseTransaction(connection, agentId));
    await feed.waitsFor(/unknown block/);
    proxy.inject();
    await feed.catchesUp();
    expect(applied(feed.items).at(-1).name).toBe("Paused");
  });

  test("gives what happened while the connection was lost, once", async () => {
    const feed = watch();
    await feed.catchesUp();
    proxy.inject(() => "drop");
    await chain.send(owner, [pauseTransaction(connection, agentId), resumeTransaction(connection, agentId)]);
    await commit(agentId);
    await feed.waitsFor(/does not answer/);
    proxy.inject();
    await feed.catchesUp();
    expect(idsOf(feed.items)).toEqual(idsOf(await truth()));
  });

  test("says what a reorg undid, both while it follows and when it resumes", async () => {
    const { receipt } = await commit(agentId);
    const feed = watch();
    await feed.catchesUp();
    const id = await testClient.snapshot();
    await commit(agentId, { entries: entries(2) });
    await feed.catchesUp();
    const before = [...feed.items];
    expect(seqsOf(before)).toEqual([1, 2, 3]);

    await testClient.revert({ id });
    await commit(agentId);
    await mine(1);
    await feed.catchesUp();
    const resumed = [...before, ...(await read({ cursor: before.at(-2).cursor }))];
    for (const items of [feed.items, resumed]) {
      expect(rollbacksOf(items)).toMatchObject([{ blockNumber: Number(receipt.blockNumber) }]);
      expect(idsOf(items)).toEqual(idsOf(await truth()));
      expect(seqsOf(items)).toEqual([1, 2]);
    }
  });

  test("waits for a syncing node, and rolls nothing back", async () => {
    await commit(agentId);
    const feed = watch();
    await feed.catchesUp();
    const early = await chain.connection.client.request({
      method: "eth_getBlockByNumber",
      params: [numberToHex(fromBlock - 1), false],
    });
    const hourOld = { ...early, timestamp: numberToHex(Number(early.timestamp) - 3_600) };
    proxy.inject(({ method, params }) =>
      method === "eth_getBlockByNumber" && params[0] === "latest" ? { result: hourOld } : undefined,
    );
    await feed.waitsFor(/finish syncing/);
    await commit(agentId);
    proxy.inject();
    await feed.catchesUp();
    expect(rollbacksOf(feed.items)).toEqual([]);
    expect(seqsOf(feed.items)).toEqual([1, 2]);
  });

  test("reads old blocks without their state, and mends a gap that shows only at the head", async () => {
    await commit(agentId);
    await commit(agentId);
    await age();
    const pruned = pruneBefore((await getPin(connection)).number - 31);
    let losses = 1;
    const lagging = lose((log) => Number(log.topics[2]) === 2 && losses-- > 0);
    proxy.inject(async (call, forward) => (await pruned(call)) ?? lagging(call, forward));
    const items = await read();
    expect(rollbacksOf(items)).toHaveLength(1);
    expect(idsOf(items)).toEqual(idsOf(await truth()));
    expect(seqsOf(items)).toEqual([1, 2]);
  });

  test("notices a chain that was reset, while it follows and when it resumes", async () => {
    const feed = followEvents(connection, { agentId, fromBlock, pollMs: 8 });
    const { cursor } = (await feed.next()).value;
    const other = await startTestChain();
    stops.push(other.stop);
    proxy.inject(async ({ method, params }) =>
      other.connection.client.request({ method, params }).then(
        (result) => ({ result }),
        ({ details }) => refusal(details),
      ),
    );
    const reset = { code: "wrong_chain", message: expect.stringMatching(/was reset.*quorate dev/) };
    await expect(Array.fromAsync(feed)).rejects.toMatchObject(reset);
    await expect(read({ cursor })).rejects.toMatchObject(reset);
    await expect(read({ cursor }, other.connection)).rejects.toMatchObject({ code: "wrong_chain" });
  });
});
