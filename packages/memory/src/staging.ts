import { hashRecord, InteractionRecord, readJson, stringify } from "@quorate/protocol";
import type { Hash } from "viem";
import type { Store } from "./tables.ts";

/** How long a body outlives the last moment at which it could land. It covers a late reorg. */
const KEEP_SECONDS = 3_600;

/** Keeps bodies that could land until `validUntil`, so that no hash on chain lacks its body. */
export async function stage(
  store: Store,
  agentId: number,
  records: readonly InteractionRecord[],
  validUntil: number,
): Promise<void> {
  if (records.length === 0) return;
  const keepUntil = validUntil + KEEP_SECONDS;
  await store
    .insertInto("staged_records")
    .values(
      records.map((record) => ({
        hash: hashRecord(record),
        agent_id: agentId,
        keep_until: keepUntil,
        body: stringify(record),
      })),
    )
    // A rival certificate with an earlier end must not shorten the life of one that was signed before.
    .onConflict((conflict) =>
      conflict
        .column("hash")
        .doUpdateSet({ keep_until: keepUntil })
        .where("staged_records.keep_until", "<", keepUntil),
    )
    .execute();
}

export async function readStaged(
  store: Store,
  agentId: number,
  hash: Hash,
): Promise<InteractionRecord | undefined> {
  const query = store.selectFrom("staged_records").select("body").where("agent_id", "=", agentId);
  return readJson(InteractionRecord, (await query.where("hash", "=", hash).executeTakeFirst())?.body);
}

/** Removes a staged body, and gives it. */
export async function unstage(store: Store, hash: Hash): Promise<InteractionRecord | undefined> {
  const row = await store
    .deleteFrom("staged_records")
    .where("hash", "=", hash)
    .returning("body")
    .executeTakeFirst();
  return readJson(InteractionRecord, row?.body);
}

/** Call it only once the history has been followed up to `time`. */
export async function dropUnlanded(store: Store, agentId: number, time: number): Promise<void> {
  await store
    .deleteFrom("staged_records")
    .where("agent_id", "=", agentId)
    .where("keep_until", "<", time)
    .execute();
}
