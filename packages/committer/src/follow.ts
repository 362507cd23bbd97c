import { repeat } from "@quorate/host";
import { describeError } from "@quorate/protocol";
import { type Blocks, DEEPEST_REORG, getActiveAgents } from "@quorate/sdk";
import { createIntake } from "./intake.ts";
import type { Node } from "./node.ts";

/** How often an idle node notes its place, and forgets old requests. */
const TIDY_SECONDS = 60;

/** Keeps up with each landed block until the node stops, for each commit's bodies and each request made on chain. */
export async function followChain(node: Node): Promise<void> {
  const { connection, blocks, store, pool, outbox, log, signal } = node;
  const { committeeId } = node.members.committee;
  const place = store.selectFrom("followed").select("block_number").where("committee_id", "=", committeeId);
  let searched = (await place.executeTakeFirst())?.block_number ?? connection.deployment.startBlock - 1;
  const intake = createIntake(node);
  let last: Blocks | undefined;
  let tidiedAt = 0;
  /** Agents whose copy may differ from the chain, with the last reason that was logged. */
  const behind = new Map<number, string>();

  async function catchUp(agentId: number, seen: Blocks): Promise<void> {
    try {
      const view = await node.views.at(agentId, seen);
      await outbox.prune(view);
      if (view.status !== "ready" || (view.missing === undefined && !view.isAhead)) behind.delete(agentId);
    } catch (error) {
      const reason = describeError(error);
      if (behind.get(agentId) !== reason && !signal.aborted) log.warn({ agentId, reason }, "fell behind");
      behind.set(agentId, reason);
    }
  }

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
    const known = seen.reorgs === last?.reorgs ? [] : await node.definitions.agentIds();
    for (const agentId of [...active, ...known, ...outbox.agentIds()]) {
      behind.set(agentId, behind.get(agentId) ?? "");
    }
    await Promise.all([...behind.keys()].map((agentId) => catchUp(agentId, seen)));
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
