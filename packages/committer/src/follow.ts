import { repeat } from "@quorate/host";
import { createCatchUp } from "@quorate/jobs";
import { type Blocks, DEEPEST_REORG, getActiveAgents } from "@quorate/sdk/internal";
import { createIntake } from "./intake.ts";
import type { Node } from "./node.ts";

/** How often an idle node notes its place, and forgets old requests. */
const TIDY_SECONDS = 60;
const SWEEP_SECONDS = 10;

/** An RPC can leave a commit out of its logs with no error. So now and then one agent, in turn, is read anyway. */
function createSweep({ definitions }: Node): (time: number) => Promise<number[]> {
  let sweptAt = 0;
  let line: number[] = [];
  return async (time) => {
    if (Math.abs(time - sweptAt) < SWEEP_SECONDS) return [];
    sweptAt = time;
    if (line.length === 0) line = await definitions.agentIds();
    return line.splice(0, 1);
  };
}

/** Keeps up with each landed block until the node stops, for each commit's bodies and each request made on chain. */
export async function followChain(node: Node): Promise<void> {
  const { connection, blocks, store, pool, outbox, log, signal } = node;
  const { committeeId } = node.members.committee;
  const place = store.selectFrom("followed").select("block_number").where("committee_id", "=", committeeId);
  let searched = (await place.executeTakeFirst())?.block_number ?? connection.deployment.startBlock - 1;
  const intake = createIntake(node);
  let last: Blocks | undefined;
  let tidiedAt = 0;
  const catchUp = createCatchUp({ ...node, onView: outbox.prune });
  const sweep = createSweep(node);

  await repeat({ name: "following the chain", log, signal }, async () => {
    const seen = await (last ? blocks.next(last.latest.hash, signal) : blocks.refresh());
    if (signal.aborted) return;
    for (const { request } of pool.all()) node.wake(request.agentId);

    const { number: toBlock, timestamp } = seen.landed;
    // A reorg may have put new events in blocks that were searched already.
    const isReorg = last !== undefined && seen.reorgs !== last.reorgs;
    const range = {
      fromBlock: (isReorg ? Math.min(searched, toBlock) - DEEPEST_REORG : searched) + 1,
      toBlock,
    };
    const active = range.fromBlock <= toBlock ? [...(await getActiveAgents(connection, range))] : [];
    await intake.take(range.fromBlock, seen.landed);
    await catchUp(seen, [...active, ...outbox.agentIds(), ...(await sweep(timestamp))]);
    [last, searched] = [seen, toBlock];

    if (timestamp < tidiedAt + TIDY_SECONDS) return;
    tidiedAt = timestamp;
    await pool.prune(timestamp);
    // After a restart, what was still to be pooled must be found again.
    if (!intake.isDrained()) return;
    await store
      .insertInto("followed")
      .values({ committee_id: committeeId, block_number: toBlock })
      .onConflict((conflict) => conflict.column("committee_id").doUpdateSet({ block_number: toBlock }))
      .execute();
  });
}
