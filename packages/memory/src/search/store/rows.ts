import { sql } from "kysely";
import { idOf, type Key, type Span } from "../text/spans.ts";
import { batches, type SpanRow, type Store } from "./tables.ts";

/** A span with its place in a conversation. */
export type Placed = Span & Pick<SpanRow, "thread" | "turn" | "time">;

export const PLACED = ["seq", "part", "piece", "thread", "turn", "time", "traits"] as const;

export function traitsOf({ range, terms, asking, prompts, saysWhen, author, fingerprint }: Span): string {
  return JSON.stringify({ range, terms: [...terms], asking, prompts, saysWhen, author, fingerprint });
}

export function placedOf({
  seq,
  part,
  piece,
  thread,
  turn,
  time,
  traits,
}: Pick<SpanRow, (typeof PLACED)[number]>): Placed {
  const { range, terms, asking, prompts, saysWhen, author, fingerprint } = JSON.parse(traits);
  // One shape for every span keeps the ranking's loops quick.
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
    saysWhen,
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
  const found = new Map<string, Placed>();
  for (const batch of batches([...new Map(keys.map((key) => [idOf(key), key])).values()])) {
    const wanted = batch.map(
      ({ seq, part, piece }) =>
        sql`(cast(${seq} as bigint), cast(${part} as integer), cast(${piece} as integer))`,
    );
    // SQLite joins in the order written only for a cross join.
    const { rows } = await sql<Pick<SpanRow, (typeof PLACED)[number]>>`
      with wanted (seq, part, piece) as (values ${sql.join(wanted)})
      select distinct ${sql.join(PLACED.map((column) => sql.ref(`near.${column}`)))}
      from wanted cross join search_spans seed cross join search_spans near
      where seed.agent_id = ${agentId} and seed.seq = wanted.seq
        and seed.part = wanted.part and seed.piece = wanted.piece
        and near.agent_id = seed.agent_id and near.thread = seed.thread
        and near.turn between seed.turn - ${reach} and seed.turn + ${reach}`.execute(store);
    for (const row of rows) found.set(idOf(row), placedOf(row));
  }
  return [...found.values()];
}

export async function insertRows(store: Store, rows: readonly SpanRow[]): Promise<void> {
  for (const batch of batches(rows)) await store.insertInto("search_spans").values(batch).execute();
}
