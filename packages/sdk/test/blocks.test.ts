import { startRpcProxy, startTestChain } from "@quorate/deploy/testing";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { createChainClient, getPin } from "../src/index.ts";
import { createBlockWatcher } from "../src/internal.ts";

vi.setConfig({ testTimeout: 60_000 });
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

test.each([0, 1, 2, 5])(
  "a reorg is noticed when the new branch has %i blocks to the old one's 1",
  async (length) => {
    const blocks = watch();
    const id = await chain.testClient.snapshot();
    await chain.send(await chain.newAccount(), { to: deployment.contracts.AgentAccount });
    await blocks.refresh();
    await chain.testClient.revert({ id });
    if (length > 0) await mine(length);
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
