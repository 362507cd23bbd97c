// Which parts rest on which grants, and their erasure.
import { InteractionRecord, readJson, stringify, withoutParts } from "@quorate/protocol";
import type { Store } from "./tables.ts";

/** The grants that any part of an agent's history rests on. */
export async function grantsInHistory(store: Store, agentId: number): Promise<number[]> {
  const query = store.selectFrom("part_grants").select("grant_id").distinct();
  return (await query.where("agent_id", "=", agentId).execute()).map((row) => row.grant_id);
}

export type PartKey = { agentId: number; seq: number; part: number };

export async function partsUnder(store: Store, grantIds: readonly number[]): Promise<PartKey[]> {
  if (grantIds.length === 0) return [];
  return store
    .selectFrom("part_grants")
    .select(["agent_id as agentId", "seq", "part"])
    .distinct()
    .where("grant_id", "in", grantIds)
    .execute();
}

/** Deletes parts, with their salts. Headers stay, so histories still verify. */
export function eraseParts(store: Store, keys: readonly PartKey[]): Promise<void> {
  return store.transaction().execute(async (transaction) => {
    for (const { agentId, seq, part } of keys) {
      await transaction
        .deleteFrom("parts")
        .where((where) => where.and({ agent_id: agentId, seq, part }))
        .execute();
    }
  });
}

export async function eraseStaged(store: Store, grantIds: readonly number[]): Promise<void> {
  for (const { hash, body } of await store.selectFrom("staged_records").select(["hash", "body"]).execute()) {
    const record = readJson(InteractionRecord, body);
    const kept = record ? stringify(withoutParts(record, (grantId) => grantIds.includes(grantId))) : "";
    if (kept === body) continue;
    await store.updateTable("staged_records").set({ body: kept }).where("hash", "=", hash).execute();
  }
}
