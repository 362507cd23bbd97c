import { executeTransaction } from "@quorate/sdk";
import { commitTransaction } from "@quorate/sdk/internal";
import { expect, test } from "vitest";
import {
  chain,
  client,
  connection,
  landed,
  mine,
  owner,
  payment,
  reaches,
  setUp,
  testClient,
  until,
} from "./world.ts";

/** Replaces every block after `blockNumber` with an empty one. */
async function reorgTo(blockNumber) {
  const depth = Number((await client.getBlockNumber()) - blockNumber);
  await testClient.request({ method: "anvil_reorg", params: [depth, []] });
}

test("sends again, in order, the commits that a reorg dropped and no member offers any more", async () => {
  const { member, agent, relayer } = await setUp();
  const invoice = payment(agent);
  const fork = await client.getBlockNumber();
  member.offer(await member.certify(agent, invoice));
  await landed(agent);
  member.offer(await member.certify(agent));
  await relayer.says("transaction mined", 2);
  member.withdrawOffers();

  await reorgTo(fork);
  await relayer.says("a reorg dropped a transaction", 2);
  await landed(agent, 2);
  expect([await invoice.paid(), await relayer.mined()]).toEqual([invoice.value, 2]);
  expect(relayer.broadcasts()).toHaveLength(2);
});

test("does not pay again for a commit whose place a rival took in the reorg", async () => {
  const { member, agent, relayer } = await setUp();
  const fork = await client.getBlockNumber();
  const rival = await member.certify(agent);
  member.offer(await member.certify(agent));
  await relayer.says("transaction mined");

  relayer.proxy.inject(() => "drop");
  await reorgTo(fork);
  await chain.send(owner, commitTransaction(connection, rival, { execute: false }));
  relayer.proxy.inject();
  await relayer.says("transaction mined", 2);
  expect(relayer.logged("transaction mined")[1]).toMatchObject({ nonce: 0, gasUsed: 21_000 });
});

test("executes an action when a reorg drops someone else's execution of it", async () => {
  const { member, agent, relayer } = await setUp();
  const invoice = payment(agent);
  await chain.send(
    owner,
    commitTransaction(connection, await member.certify(agent, invoice), { execute: false }),
  );
  const fork = await client.getBlockNumber();
  await chain.send(
    owner,
    executeTransaction(connection, { ...invoice.verdict, decisionId: invoice.decisionId }),
  );
  member.offerExecution(agent, invoice);
  await relayer.says("The decision is executed");

  await reorgTo(fork);
  await relayer.says("transaction mined");
  await reaches(invoice, "executed");
  expect(await invoice.paid()).toBe(invoice.value);
});

test("fills the nonce gap left when a reorg drops a transaction that is not in its journal", async () => {
  const { member, agent, relayer } = await setUp({ limits: { bumpAfterMs: 100 } });
  const fork = await client.getBlockNumber();
  await chain.send(relayer.account, { to: owner.address, value: 1n });
  member.offer(await member.certify(agent));
  await relayer.says("transaction mined");

  await reorgTo(fork);
  await relayer.says("filling a nonce gap");
  await landed(agent);
  expect(await relayer.mined()).toBe(2);
});

test("takes no mined transaction for dropped when a backend lags", async () => {
  const { member, agent, relayer } = await setUp();
  let calls = 0;
  relayer.proxy.inject(({ method, params }) => {
    if (method === "eth_getTransactionReceipt") return calls++ === 0 ? { result: null } : undefined;
    return method === "eth_getTransactionCount" && params[1] === "latest" ? { result: "0x0" } : undefined;
  });
  member.offer(await member.certify(agent));
  await relayer.says("transaction mined");
  member.offer(await member.certify(agent));
  await relayer.says("transaction mined", 2);
  expect([
    relayer.logged("reorg"),
    relayer.logged("unknown transaction used"),
    await relayer.mined(),
  ]).toEqual([[], [], 2]);
});

test("keeps a transaction in its journal for a time, and not for a count of blocks", async () => {
  const { member, agent, relayer } = await setUp();
  const rows = () => relayer.database.selectFrom("relayer_journal").selectAll().execute();
  async function pass(seconds, blocks) {
    await testClient.increaseTime({ seconds });
    await mine(blocks);
    const seen = relayer.proxy.calls.length;
    await until(() => expect(relayer.proxy.calls.length).toBeGreaterThan(seen + 3));
  }
  member.offer(await member.certify(agent, payment(agent)));
  await relayer.says("transaction mined");
  await pass(61, 300);
  expect(await rows()).toHaveLength(1);
  await pass(900, 1);
  await until(async () => expect(await rows()).toEqual([]));
});
