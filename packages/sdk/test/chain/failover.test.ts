import { startRpcProxy, startTestChain } from "@quorate/deploy/testing";
import { describeError } from "@quorate/protocol";
import { numberToHex } from "viem";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { createChainClient, getAgent, getPin } from "../../src/index.ts";
import { getLogs } from "../../src/internal.ts";

const chain = await startTestChain();
afterAll(chain.stop);
const { deployment } = chain.connection;

async function connect(...faults) {
  const proxies = await Promise.all(faults.map(() => startRpcProxy(chain.rpcUrl)));
  for (const [index, proxy] of proxies.entries()) {
    proxy.inject(faults[index]);
    onTestFinished(proxy.stop);
  }
  const moves = [];
  const client = createChainClient({
    rpcUrl: proxies.map(({ url }) => `${url}/v3/secret-api-key`),
    chainId: deployment.chainId,
    deployment,
    onFailover: (move) => moves.push(move),
  });
  return { client, deployment, proxies, moves };
}

const on = (name, answer) => (call, forward) => (call.method === name ? answer(call, forward) : undefined);
const called = (proxy, name) => proxy.calls.filter(({ method }) => method === name);

test.each([
  ["drops the connection", "drop"],
  ["answers 502", { status: 502, body: "Bad Gateway" }],
  ["is over its quota", { status: 429, body: "slow down" }],
  ["refuses the key", { status: 401, body: "bad key secret-api-key" }],
])("calls move on from an RPC that %s, and stay with the next", async (_, failure) => {
  const { client, proxies, moves } = await connect(undefined, undefined);
  const number = await client.getBlockNumber();
  expect(proxies[1].calls).toEqual([]);

  proxies[0].inject(() => failure);
  expect(await client.getBlockNumber()).toBe(number);
  const before = proxies[0].calls.length;
  await client.getBlockNumber();
  expect(proxies[0].calls).toHaveLength(before);
  expect(moves).toMatchObject([{ from: 1, to: 2 }]);
  expect(JSON.stringify(moves)).not.toMatch(/secret|127\.0\.0\.1/);
});

test.each([
  ["another chain ID", on("eth_chainId", () => ({ result: "0x1" }))],
  [
    "another chain under the same ID",
    on("eth_getBlockByNumber", () => ({ result: { hash: `0x${"1".repeat(64)}` } })),
  ],
  ["the latest block, whichever is asked for", on("eth_call", () => ({ result: "0x" }))],
])("an RPC that serves %s is never used", async (_, fault) => {
  const { client, proxies } = await connect(fault, undefined);
  await client.getBlockNumber();
  proxies[1].inject(() => "drop");
  const error = await client.getBlockNumber().catch((error) => error);
  expect(describeError(error)).toMatch(/does not answer/);
  expect(called(proxies[0], "eth_blockNumber")).toEqual([]);
});

test("an RPC that stands still is left after a minute, but only for one that is ahead", async () => {
  const head = await chain.connection.client.request({ method: "eth_blockNumber" });
  const frozen = on("eth_blockNumber", () => ({ result: head }));
  const { client, proxies, moves } = await connect(frozen, frozen);
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, "now");
  onTestFinished(() => clock.mockRestore());
  const callAfter = async (minutes) => {
    clock.mockImplementation(() => now() + minutes * 60_000);
    return client.getBlockNumber();
  };
  await callAfter(0);
  await callAfter(0);
  expect(proxies[1].calls).toEqual([]);

  await callAfter(2);
  await vi.waitFor(() => expect(called(proxies[1], "eth_blockNumber")).toHaveLength(1), 30_000);
  await chain.testClient.mine({ blocks: 1 });
  proxies[1].inject();
  expect(await callAfter(2)).toBe(BigInt(head));

  await callAfter(4);
  await vi.waitFor(() => expect(moves).toMatchObject([{ from: 1, to: 2 }]), 30_000);
  expect(await client.getBlockNumber()).toBeGreaterThan(BigInt(head));
});

test("a read at a pin goes unchanged to an RPC that has its state, and fails if none has", async () => {
  const { address } = await chain.newAccount();
  const balance = await chain.connection.client.getBalance({ address });
  const pin = await getPin(chain.connection);
  await chain.testClient.mine({ blocks: 1 });
  await chain.testClient.setBalance({ address, value: 1n });
  await chain.testClient.mine({ blocks: 1 });

  const pruned = on("eth_getBalance", () => ({ error: { code: -32000, message: "missing trie node" } }));
  const { client, proxies, moves } = await connect(pruned, undefined);
  const read = () => client.request({ method: "eth_getBalance", params: [address, { blockHash: pin.hash }] });
  expect(BigInt(await read())).toBe(balance);
  expect(moves).toEqual([]);
  proxies[1].inject(pruned);
  await expect(read()).rejects.toThrow(/missing trie node/);
});

test("logs are never taken from an RPC that has not reached the end of the range", async () => {
  const toBlock = (await getPin(chain.connection)).number;
  const behind = on("eth_blockNumber", () => ({ result: numberToHex(toBlock - 1) }));
  const connection = await connect(behind, undefined);
  const range = { fromBlock: 0, toBlock };
  expect(await getLogs(connection, range)).toEqual(await getLogs(chain.connection, range));
  expect(called(connection.proxies[0], "eth_getLogs")).toEqual([]);
});

test("a revert is an answer, and no other RPC is asked", async () => {
  const connection = await connect(undefined, undefined);
  await expect(getAgent(connection, 99)).rejects.toMatchObject({ code: "not_found" });
  expect(connection.proxies[1].calls).toEqual([]);
});
