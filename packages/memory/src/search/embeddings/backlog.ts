import { loadTexts } from "@quorate/host";
import { isStated } from "../keywords/postings.ts";
import { loadSpans, PLACED } from "../store/rows.ts";
import type { Store } from "../store/tables.ts";
import type { Embedded, Vectors } from "./vectors.ts";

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

/** Embeds the newest `count` spans that have no vector, and says whether there were any. */
export async function embedSome(
  store: Store,
  vectors: Vectors,
  embed: (texts: string[]) => Promise<Float32Array[]>,
  { count, agentId }: { count: number; agentId?: number },
): Promise<boolean> {
  const waiting = store.selectFrom("search_spans").where("embedded", "=", 0);
  const rows = await (agentId === undefined ? waiting : waiting.where("agent_id", "=", agentId))
    .select(["agent_id", ...PLACED, "text"])
    .orderBy("agent_id", "desc")
    .orderBy("seq", "desc")
    .limit(count)
    .execute();
  if (rows.length === 0) return false;

  const spans = await loadSpans(store, rows);
  const texts = await loadTexts(
    store,
    rows.map(({ text }) => text),
  );
  const embedded = await embed(texts.map((text) => JSON.parse(text ?? '""')));
  await store.transaction().execute(async (all) => {
    const current: (Embedded & { agent_id: number })[] = [];
    for (const [index, row] of rows.entries()) {
      const { agent_id, seq, part, piece, thread, text } = row;
      // While the model ran, the span may have been erased, or replaced by a reorg.
      const { numUpdatedRows } = await all
        .updateTable("search_spans")
        .set({ embedded: 1 })
        .where((where) => where.and({ agent_id, seq, part, piece, thread, text, embedded: 0 }))
        .executeTakeFirst();
      const span = spans[index];
      if (numUpdatedRows === 0n || !span) continue;
      current.push({ ...row, stated: isStated(span), vector: embedded[index] as Float32Array });
    }
    for (const [agent, spans] of Map.groupBy(current, (span) => span.agent_id))
      await vectors.put(all, agent, spans);
  });
  return true;
}
