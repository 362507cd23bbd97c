import type { Store } from "./tables.ts";
import type { Vectors } from "./vectors.ts";

/** Few enough that a search can wait for them. */
const AT_ONCE = 8;

/** Makes every span wait for a vector again, if the stored ones came from another model. */
export function adoptModel(store: Store, vectors: Vectors, name: string): Promise<void> {
  return store.transaction().execute(async (all) => {
    const stored = await all.selectFrom("search_model").select("name").executeTakeFirst();
    if (stored?.name === name) return;
    await vectors.clear(all);
    await all.updateTable("search_spans").set({ embedded: 0 }).where("embedded", "=", 1).execute();
    await all.deleteFrom("search_model").execute();
    await all.insertInto("search_model").values({ name }).execute();
  });
}

/** Embeds the newest few spans that have no vector, and says whether there were any. */
export async function embedSome(
  store: Store,
  vectors: Vectors,
  embed: (texts: string[]) => Promise<Float32Array[]>,
  agentId?: number,
): Promise<boolean> {
  const waiting = store.selectFrom("search_spans").where("embedded", "=", 0);
  const rows = await (agentId === undefined ? waiting : waiting.where("agent_id", "=", agentId))
    .select(["agent_id", "seq", "part", "piece", "thread", "text"])
    .orderBy("agent_id", "desc")
    .orderBy("seq", "desc")
    .limit(AT_ONCE)
    .execute();
  if (rows.length === 0) return false;

  const embedded = await embed(rows.map(({ text }) => JSON.parse(text)));
  await store.transaction().execute(async (all) => {
    for (const [index, row] of rows.entries()) {
      // While the model ran, the span may have been erased, or replaced by a reorg.
      const { numUpdatedRows } = await all
        .updateTable("search_spans")
        .set({ embedded: 1 })
        .where((where) => where.and({ ...row, embedded: 0 }))
        .executeTakeFirst();
      if (numUpdatedRows > 0n) await vectors.put(all, row.agent_id, row, embedded[index] as Float32Array);
    }
  });
  return true;
}
