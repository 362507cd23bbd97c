// Finds the requests that are made on chain, and pools them. Their IDs have no gaps, so the ledger's count says
// whether there are any, and no log is read until there is one for this node.
import { type Agent, describeError, isQuorateError, type Pin } from "@quorate/protocol";
import { type Connection, getAgent, getChainRequest } from "@quorate/sdk";
import {
  type Blocks,
  getRequestMade,
  getTotalRequests,
  inBackground,
  MAX_BATCH,
} from "@quorate/sdk/internal";
import type { Member } from "./member/member.ts";
import type { Runtime } from "./member/ports.ts";
import { OverQuota } from "./quota.ts";
import type { Store } from "./store/tables.ts";

/** Pools the requests that have landed, and tries again those that could not be before. */
export type Intake = (seen: Blocks) => Promise<void>;

export async function openIntake(options: {
  connection: Connection;
  store: Store;
  runtime: Runtime;
  committeeId: number;
  member: Member;
  serves(agent: Agent): boolean;
}): Promise<Intake> {
  const { connection, store, committeeId, member, serves } = options;
  const { log, signal } = options.runtime;
  const row = store.selectFrom("intake").select("request_id").where("committee_id", "=", committeeId);
  /** Every request up to this one was dealt with in a final block. A restart or a reorg resumes after it. */
  let settled = (await row.executeTakeFirst())?.request_id ?? 0;
  let searched = settled;
  let checkpoint: { id: number; blockNumber: number } | undefined;
  let reorgs: number | undefined;
  /** By ID, with the reason that was last logged. */
  const waiting = new Map<number, string | undefined>();

  async function isOurs(id: number, landed: Pin): Promise<boolean> {
    const at = { blockHash: landed.hash };
    const request = await getChainRequest(connection, id, at);
    return request?.outcome === "pending" && serves(await getAgent(connection, request.agentId, at));
  }

  async function search(landed: Pin): Promise<void> {
    const total = await getTotalRequests(connection, inBackground(landed));
    while (searched < total && !signal.aborted) {
      const ids = Array.from(
        { length: Math.min(total - searched, MAX_BATCH) },
        (_, index) => searched + 1 + index,
      );
      const areOurs = await Promise.all(ids.map((id) => isOurs(id, landed)));
      for (const id of ids.filter((_, index) => areOurs[index])) waiting.set(id, waiting.get(id));
      searched += ids.length;
    }
  }

  // Anyone can make a request, so a failure with one must hold up neither the others nor the chain's follower.
  async function pool(id: number, landed: Pin): Promise<void> {
    try {
      const request =
        (await isOurs(id, landed)) && (await getRequestMade(connection, id, { blockHash: landed.hash }));
      // Members' counts can differ, and what too few of them take could never be signed for.
      if (request) await member.submit(request);
      waiting.delete(id);
    } catch (error) {
      const reason = describeError(error);
      if (error instanceof OverQuota) {
        log.info({ id, reason }, "an on-chain request is outside this node's caps, and is left to expire");
        return void waiting.delete(id);
      }
      if (isQuorateError(error, "agent_unavailable", "expired", "refused")) return void waiting.delete(id);
      if (reason !== waiting.get(id) && !signal.aborted)
        log.warn({ id, reason }, "could not admit an on-chain request; trying again");
      waiting.set(id, reason);
    }
  }

  async function save({ landed, final }: Blocks): Promise<void> {
    if (waiting.size > 0 || searched === settled) return;
    checkpoint ??= { id: searched, blockNumber: landed.number };
    if (checkpoint.blockNumber > final) return;
    const place = { request_id: checkpoint.id };
    await store
      .insertInto("intake")
      .values({ committee_id: committeeId, ...place })
      .onConflict((conflict) => conflict.column("committee_id").doUpdateSet(place))
      .execute();
    [settled, checkpoint] = [checkpoint.id, undefined];
  }

  return async (seen) => {
    // A reorg can give a number to another request.
    if (seen.reorgs !== reorgs) [searched, checkpoint, reorgs] = [settled, undefined, seen.reorgs];
    await search(seen.landed);
    for (const id of waiting.keys()) if (!signal.aborted) await pool(id, seen.landed);
    await save(seen);
  };
}
