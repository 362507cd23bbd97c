import { startRpcProxy, startTestChain } from "@quorate/deploy/testing";
import { afterAll, afterEach, expect, test } from "vitest";
import { createChainClient, getPin } from "../src/index.ts";
import { createBlockWatcher } from "../src/internal.ts";
import { createPace } from "../src/pace.ts";

const chain = await startTestChain();
const proxy = await startRpcProxy(chain.rpcUrl);
afterEach(() => proxy.inject());
afterAll(() => Promise.all([proxy.stop(), chain.stop()]));

const { deployment } = chain.connection;
const connection = {
  deployment,
  client: createChainClient({ rpcUrl: proxy.url, chainId: deployment.chainId }),
};
const watch = (confirmations = 1) => createBlockWatcher(connection, { confirmations, idleMs: 10 });
const mine = (blocks) => chain.testClient.mine({ blocks });

test("a block has landed once it is as deep as the confirmations", async () => {
  const { latest, landed } = await watch(3).refresh();
  expect(landed).toEqual(await getPin(connection, latest.number - 2));
});

test("callers who refresh together share one read", async () => {
  const blocks = watch();
  proxy.calls.length = 0;
  await Promise.all([blocks.refresh(), blocks.refresh(), blocks.refresh()]);
  expect(proxy.calls).toHaveLength(1);
});

test("a waiter is given the next block", async () => {
  const blocks = watch();
  const { latest } = await blocks.current();
  const next = blocks.next(latest.hash);
  await mine(1);
  expect(await next).toMatchObject({ latest: { number: latest.number + 1 }, reorgs: 0 });
});

test.each([1, 2, 5])(
  "a reorg is noticed when the new branch has %i blocks to the old one's 1",
  async (length) => {
    const blocks = watch();
    const id = await chain.testClient.snapshot();
    await chain.send(await chain.newAccount(), { to: deployment.contracts.AgentAccount });
    await blocks.refresh();
    await chain.testClient.revert({ id });
    await mine(length);
    expect((await blocks.refresh()).reorgs).toBe(1);
  },
);

test("a syncing node's far lower head is waited out, and is no reorg", async () => {
  const first = await connection.client.request({ method: "eth_getBlockByNumber", params: ["0x1", false] });
  await mine(300);
  const blocks = watch();
  const before = await blocks.refresh();
  proxy.inject(() => ({ result: first }));
  await expect(blocks.refresh()).rejects.toThrow(/finish syncing/);
  proxy.inject();
  expect(await blocks.refresh()).toBe(before);
});

test("a backend that is a block behind is waited for, and is no reorg", async () => {
  const previous = await connection.client.request({
    method: "eth_getBlockByNumber",
    params: ["latest", false],
  });
  await mine(1);
  const blocks = watch();
  const before = await blocks.refresh();
  proxy.inject(() => ({ result: previous }));
  expect(await blocks.refresh()).toBe(before);
  proxy.inject();
  await mine(1);
  expect((await blocks.refresh()).reorgs).toBe(0);
});

test("a lower head with another hash is a reorg", async () => {
  const blocks = watch();
  const id = await chain.testClient.snapshot();
  await chain.send(await chain.newAccount(), { to: deployment.contracts.AgentAccount });
  await mine(1);
  await blocks.refresh();
  await chain.testClient.revert({ id });
  await mine(1);
  expect((await blocks.refresh()).reorgs).toBe(1);
});

test("a block is final after a time, however few or many blocks that is", async () => {
  const blocks = watch();
  const { landed } = await blocks.refresh();
  await chain.testClient.mine({ blocks: 100, interval: 0 });
  expect((await blocks.refresh()).final).toBe(0);
  await chain.testClient.increaseTime({ seconds: 900 });
  await mine(1);
  expect((await blocks.refresh()).final).toBe(landed.number);
});

test.each([
  [200, 500],
  [2_000, 1_000],
  [12_000, 4_000],
])("on %i ms blocks it polls every %i ms while work waits, and seldom otherwise", (blockMs, pauseMs) => {
  const pace = createPace(13_000, 1);
  pace.see({ number: 0, timestamp: 0 });
  pace.see({ number: 60_000 / blockMs, timestamp: 60 });
  expect([pace.pauseMs(true), pace.pauseMs(false)]).toEqual([pauseMs, 13_000]);
});

test("where blocks need confirming, the first poll after a send is when it should have landed", () => {
  const pace = createPace(13_000, 3);
  pace.hurry();
  const now = performance.now();
  expect(pace.pauseMs(true, now)).toBeCloseTo(3 * 2_000 + 400, -3);
  expect(pace.pauseMs(true, now + 6_400)).toBe(1_000);
});
