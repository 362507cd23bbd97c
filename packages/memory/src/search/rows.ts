import type { Key, Span } from "./spans.ts";
import { batches, type SpanRow, type Store } from "./tables.ts";

/** A span with its place in a conversation. */
export type Placed = Span & Pick<SpanRow, "thread" | "turn" | "time">;

export const PLACED = ["seq", "part", "piece", "thread", "turn", "time", "traits"] as const;

export function traitsOf({ range, terms, asking, prompts, author, fingerprint }: Span): string {
  return JSON.stringify({ range, terms: [...terms], asking, prompts, author, fingerprint });
}

export function placedOf(row: Pick<SpanRow, (typeof PLACED)[number]>): Placed {
  const { seq, part, piece, thread, turn, time } = row;
  const { range, terms, asking, prompts, author, fingerprint } = JSON.parse(row.traits);
  return {
    seq,
    part,
    piece,
    thread,
    turn,
    time,
    range,
    terms: new Map(terms),
    asking,
    prompts,
    author,
    fingerprint,
  };
}

/** The spans at `keys`, and those within `reach` turns of them in their sessions. */
export async function readAround(
  store: Store,
  agentId: number,
  keys: readonly Key[],
  reach: number,
): Promise<Placed[]> {
  const spans = store.selectFrom("search_spans").where("agent_id", "=", agentId);
  const found = new Map<string, Placed>();
  for (const { seq, part, piece } of keys) {
    const at = await spans
      .select(["thread", "turn"])
      .where("seq", "=", seq)
      .where("part", "=", part)
      .where("piece", "=", piece)
      .executeTakeFirst();
    if (!at) continue;
    const rows = await spans
      .select(PLACED)
      .where("thread", "=", at.thread)
      .where("turn", ">=", at.turn - reach)
      .where("turn", "<=", at.turn + reach)
      .execute();
    for (const row of rows) {
      const place = `${row.thread} ${row.turn}`;
      if (!found.has(place)) found.set(place, placedOf(row));
    }
  }
  return [...found.values()];
}

export async function insertRows(store: Store, rows: readonly SpanRow[]): Promise<void> {
  for (const batch of batches(rows)) await store.insertInto("search_spans").values(batch).execute();
}
