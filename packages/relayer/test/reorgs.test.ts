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
  startRelayer,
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
  relayer.proxy.inject(() => "drop");
  await chain.send(
    owner,
    commitTransaction(connection, await member.certify(agent, invoice), { execute: false }),
  );
  const fork = await client.getBlockNumber();
  await chain.send(
    owner,
    executeTransaction(connection, { ...invoice.verdict, decisionId: invoice.decisionId }),
  );
  relayer.proxy.inject();
  await until(() => expect(BigInt(relayer.callsTo("eth_getLogs").at(-1).params[0].toBlock)).toBe(fork + 1n));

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
  await relayer.says("filling a gap in the nonces");
  await landed(agent);
  expect(await relayer.mined()).toBe(2);
});

test("pays for nothing twice when a lagging RPC makes a mined transaction look dropped", async () => {
  const { member, agent, relayer } = await setUp();
  member.offer(await member.certify(agent));
  await relayer.says("transaction mined");
  const { hash } = relayer.logged("transaction mined")[0];

  relayer.proxy.inject(({ method }) =>
    method === "eth_getTransactionCount" ? { result: "0x0" } : undefined,
  );
  await mine();
  await relayer.says("broadcast refused");
  relayer.proxy.inject();
  await relayer.says("transaction mined", 2);
  expect([relayer.logged("transaction mined")[1].hash, await relayer.mined()]).toEqual([hash, 1]);
});

test("empties its journal once transactions are deep, and starts its next search near the head", async () => {
  const { member, agent, relayer } = await setUp();
  const rows = (table) => relayer.database.selectFrom(table).selectAll().execute();
  member.offer(await member.certify(agent, payment(agent)));
  await relayer.says("transaction mined");
  expect(await rows("relayer_journal")).toHaveLength(1);

  await mine(140);
  const cursor = Number(await client.getBlockNumber()) - 64;
  await until(async () => expect(await rows("relayer_journal")).toEqual([]));
  await until(async () =>
    expect((await rows("relayer_cursors"))[0].block_number).toBeGreaterThan(cursor - 64),
  );
  await relayer.stop();
  const next = await startRelayer([member], { database: relayer.database });
  await until(() =>
    expect(Number(next.callsTo("eth_getLogs")[0].params[0].fromBlock)).toBeGreaterThan(cursor - 70),
  );
});
