// Which grants a store holds data of, and the erasure of that data.
import { InteractionRecord, readJson, stringify, withoutParts } from "@quorate/protocol";
import { ignore, type Store } from "./tables.ts";

export async function holdGrants(store: Store, grantIds: readonly number[]): Promise<void> {
  const rows = [...new Set(grantIds)].map((grantId) => ({ grant_id: grantId }));
  if (rows.length > 0) await store.insertInto("held_grants").values(rows).onConflict(ignore).execute();
}

export async function heldGrants(store: Store): Promise<number[]> {
  return (await store.selectFrom("held_grants").select("grant_id").execute()).map((row) => row.grant_id);
}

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

/** Deletes every part, with its salt, that rests on one of `grantIds`. Headers stay, so histories still verify. */
export function eraseParts(store: Store, grantIds: readonly number[]): Promise<void> {
  return store.transaction().execute(async (transaction) => {
    for (const { agentId, seq, part } of await partsUnder(transaction, grantIds)) {
      await transaction
        .deleteFrom("parts")
        .where("agent_id", "=", agentId)
        .where("seq", "=", seq)
        .where("part", "=", part)
        .execute();
    }
    for (const { hash, body } of await transaction
      .selectFrom("staged_records")
      .select(["hash", "body"])
      .execute()) {
      const record = readJson(InteractionRecord, body);
      const kept = record ? stringify(withoutParts(record, (grantId) => grantIds.includes(grantId))) : "";
      if (kept === body) continue;
      await transaction.updateTable("staged_records").set({ body: kept }).where("hash", "=", hash).execute();
    }
  });
}

/** Stops watching erased grants. One stays if a body with its data landed while the erasure ran. */
export async function releaseGrants(store: Store, grantIds: readonly number[]): Promise<void> {
  const remaining = store
    .selectFrom("part_grants")
    .innerJoin("parts", (join) =>
      join
        .onRef("parts.agent_id", "=", "part_grants.agent_id")
        .onRef("parts.seq", "=", "part_grants.seq")
        .onRef("parts.part", "=", "part_grants.part"),
    )
    .select("part_grants.grant_id")
    .where("part_grants.grant_id", "in", grantIds);
  await store
    .deleteFrom("held_grants")
    .where("grant_id", "in", grantIds)
    .where("grant_id", "not in", remaining)
    .execute();
}
