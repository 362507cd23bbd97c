import { inspect } from "node:util";
import { startRpcProxy, startTestChain } from "@quorate/deploy/testing";
import { randomHash } from "@quorate/protocol";
import { describe, expect, it, onTestFinished } from "vitest";
import * as sdk from "../../src/chain/index.ts";
import { getNewestLogs } from "../../src/chain/search.ts";
import { checkDeployment, getEntries } from "../../src/internal.ts";
import { setUp } from "./fixture.ts";

const { chain, proxy, connect, connection, deployment, owner, mint, mintOf, commit } = await setUp();
const { agentId } = await mint();
for (let index = 0; index < 6; index++) {
  await commit(agentId);
  await chain.testClient.mine({ blocks: index });
}
const everything = { agentId, fromBlock: 0, toBlock: Number(await chain.connection.client.getBlockNumber()) };
const seqsOf = async (through = connect()) => (await getEntries(through, everything)).map(({ seq }) => seq);
const all = [1, 2, 3, 4, 5, 6];

const error = (code, message, status = 200) => ({ status, error: { code, message } });

/** Lets `fault` answer each `eth_getLogs`, given how many blocks it spans. Gives the spans asked for. */
function onGetLogs(fault) {
  const spans = [];
  proxy.inject(({ method, params: [filter] }, forward) => {
    if (method !== "eth_getLogs") return undefined;
    spans.push(Number(filter.toBlock) - Number(filter.fromBlock) + 1);
    return fault(spans.at(-1), forward);
  });
  return spans;
}

describe("reading logs", () => {
  it.each([
    error(-32005, "query returned more than 10000 results"),
    error(-32602, "range 1000000 exceeds limit of 10000"),
    error(-32614, "eth_getLogs is limited to a 10,000 range", 413),
    error(-32005, "limit exceeded"),
    error(-32600, "Your plan allows a 10 block range. Upgrade for more capacity", 400),
    error(-32000, "block range too large", 429),
    error(-32000, "query timeout exceeded"),
    error(7, "nein"),
    { status: 504, body: "<html>Gateway Time-out</html>" },
    { status: 200, body: "<html>" },
    "drop",
  ])("asks for less after %j, and gets every log once", async (refusal) => {
    const spans = onGetLogs((span) => (span > 12 ? refusal : undefined));
    expect(await seqsOf()).toEqual(all);
    expect(spans[0]).toBeGreaterThan(12);
  });

  it("reads one call's worth of the newest blocks, when the RPC does not name its limit", async () => {
    const spans = onGetLogs((span) => (span > 2 ? error(-32000, "block range is too wide") : undefined));
    const filter = { ...everything, address: deployment.contracts.InteractionLedger, topics: [] };
    await getNewestLogs(connect(), filter);
    expect(spans.filter((span) => span <= 2)).toHaveLength(1);
  });

  it("asks for less after a timeout", async () => {
    const spans = onGetLogs(() => (spans.length === 1 ? "hang" : undefined));
    expect(await seqsOf(connect({ timeoutMs: 1_500 }))).toEqual(all);
    expect(spans[1]).toBeLessThan(spans[0]);
  });

  it.each([
    { status: 429, body: "Too Many Requests", headers: { "retry-after": "0" } },
    error(-32005, "daily request count exceeded, request rate limited"),
    error(-32005, "limit exceeded"),
    error(429, "Your app has exceeded its compute units per second capacity"),
    error(-32007, "15/second request limit reached"),
  ])("waits out %j without splitting", async (quota) => {
    const spans = onGetLogs(() => (spans.length === 1 ? quota : undefined));
    expect(await seqsOf()).toEqual(all);
    expect(spans).toEqual([spans[0], spans[0]]);
  });

  it("stops at once when the quota ends much later", async () => {
    const spans = onGetLogs(() => ({ status: 429, body: "", headers: { "retry-after": "3600" } }));
    await expect(seqsOf()).rejects.toMatchObject({ code: "rate_limited" });
    expect(spans).toHaveLength(1);
  });

  it("fails with the RPC's words when one block is refused", async () => {
    onGetLogs(() => error(-32000, "logs are\ndisabled\u001b"));
    await expect(seqsOf()).rejects.toThrow(
      "The chain's RPC failed: logs are disabled. Try again, or use another RPC.",
    );
  });

  it("puts repeated and shuffled logs in order", async () => {
    onGetLogs(async (_span, forward) => {
      const { result } = await forward();
      return { result: [...result.toReversed(), ...result] };
    });
    expect(await seqsOf()).toEqual(all);
  });
});

describe("reading at a pin", () => {
  it("reads the pinned block, by number or hash", async () => {
    const [, second] = await getEntries(connection, everything);
    const { hash } = await connection.client.getBlock({ blockNumber: BigInt(second.blockNumber) });
    for (const at of [{ blockNumber: second.blockNumber }, { blockHash: hash }]) {
      expect((await sdk.getHistoryHead(connection, agentId, at)).length).toBe(2);
    }
  });

  it("never reads another block instead", async () => {
    await expect(sdk.getAgent(connection, agentId, { blockHash: randomHash() })).rejects.toMatchObject({
      code: "unavailable",
    });
    proxy.inject(({ params }) => (params[1] === "latest" ? undefined : error(-32000, "missing trie node")));
    await expect(sdk.getAgent(connection, agentId, { blockNumber: everything.toBlock })).rejects.toThrow(
      "missing trie node",
    );
  });
});

describe("checking the deployment", () => {
  it("accepts its own chain, and names another chain's ID", async () => {
    await checkDeployment(connection);
    proxy.inject(() => ({ result: "0x1" }));
    await expect(checkDeployment(connection)).rejects.toThrow("The RPC serves chain 1,");
  });

  it("notices a chain that was reset under the same ID", async () => {
    const other = await startTestChain();
    onTestFinished(other.stop);
    const reset = connect({ rpcUrl: other.rpcUrl });
    const expected = { code: "wrong_chain", message: expect.stringContaining("`quorate dev`") };
    await expect(checkDeployment(reset)).rejects.toMatchObject(expected);
    await expect(sdk.getAgent(reset, agentId)).rejects.toMatchObject(expected);
    // A call to an address with no code succeeds, which would look like a mint.
    await expect(sdk.sendTransaction(reset, await other.newAccount(), mintOf())).rejects.toMatchObject(
      expected,
    );
  });

  it("does not take a syncing node for a reset chain", async () => {
    const answers = {
      eth_getBlockByNumber: { result: null },
      eth_syncing: { result: { currentBlock: "0x0" } },
    };
    proxy.inject(({ method }) => answers[method]);
    await expect(checkDeployment(connection)).rejects.toMatchObject({ code: "unavailable" });
  });

  it("says that no network is running", async () => {
    const gone = await startRpcProxy(chain.rpcUrl);
    await gone.stop();
    const down = connect({ rpcUrl: gone.url });
    for (const attempt of [() => checkDeployment(down), () => down.client.getBlock(), () => seqsOf(down)]) {
      await expect(attempt()).rejects.toMatchObject({ code: "network_down" });
    }
  });
});

describe("an RPC URL with keys in it", () => {
  const rpcUrl = `${proxy.url.replace("//", "//team:pw-SECRET%401@")}/v3/path-SECRET?key=query-SECRET`;
  const quoted = `no such key path-SECRET (pw-SECRET@1) in ${rpcUrl}`;

  it("is sent whole", async () => {
    await connect({ rpcUrl }).client.getChainId();
    expect(proxy.calls.at(-1)).toMatchObject({
      path: "/v3/path-SECRET?key=query-SECRET",
      authorization: `Basic ${btoa("team:pw-SECRET@1")}`,
    });
  });

  it.each([
    ["a refusal", error(-32000, quoted)],
    ["a page", { status: 401, body: quoted }],
    ["a page with status 200", { body: "path-SECRET" }],
    ["a header", { status: 400, body: "", headers: { "x-path": "path-SECRET" } }],
    ["a cut connection", "drop"],
  ])("is in no part of the error for %s", async (_kind, reply) => {
    const keyed = connect({ rpcUrl });
    proxy.inject(() => reply);
    const failures = await Promise.all(
      [
        sdk.getAgent(keyed, agentId),
        sdk.sendTransaction(keyed, owner, mintOf()),
        keyed.client.getBlock(),
      ].map((attempt) => attempt.catch((thrown) => thrown)),
    );
    for (const failure of failures) expect(failure).toBeInstanceOf(Error);
    expect(inspect([failures, keyed.client], { depth: 20 })).not.toContain("SECRET");
  });

  it.each(["path-SECRET", "wss://path-SECRET"])("is not repeated when it is not valid", (bad) => {
    expect(() => sdk.createChainClient({ rpcUrl: bad, chainId: deployment.chainId })).toThrow(
      /^The RPC URL is not valid\. Give one that starts with \S+ or \S+$/,
    );
  });
});
