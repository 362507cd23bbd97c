import { loadTexts } from "@quorate/host";
import { sql } from "kysely";
import { idOf, type Key, type Span } from "../text/spans.ts";
import { batches, type SpanRow, type Store } from "./tables.ts";

/** A span with its place in a conversation. It has a `salt` if it rests on a grant. */
export type Placed = Span & Pick<SpanRow, "thread" | "turn" | "time"> & { salt?: string | undefined };

type PlacedRow = Pick<SpanRow, (typeof PLACED)[number]>;

export const PLACED = ["seq", "part", "piece", "thread", "turn", "time", "traits"] as const;

export function traitsOf({
  range,
  terms,
  asking,
  prompts,
  saysWhen,
  author,
  fingerprint,
  salt,
}: Placed): string {
  return JSON.stringify({ range, terms: [...terms], asking, prompts, saysWhen, author, fingerprint, salt });
}

/** The span of each row, or `undefined` where its partition is gone. */
export async function loadSpans(store: Store, rows: readonly PlacedRow[]): Promise<(Placed | undefined)[]> {
  const loaded = await loadTexts(
    store,
    rows.map(({ traits }) => traits),
  );
  return rows.map((row, index) => {
    const traits = loaded[index];
    return traits === undefined ? undefined : placedOf({ ...row, traits });
  });
}

function placedOf({ seq, part, piece, thread, turn, time, traits }: PlacedRow): Placed {
  const { range, terms, asking, prompts, saysWhen, author, fingerprint, salt } = JSON.parse(traits);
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
    salt,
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
    const { rows } = await sql<PlacedRow>`
      with wanted (seq, part, piece) as (values ${sql.join(wanted)})
      select distinct ${sql.join(PLACED.map((column) => sql.ref(`near.${column}`)))}
      from wanted cross join search_spans seed cross join search_spans near
      where seed.agent_id = ${agentId} and seed.seq = wanted.seq
        and seed.part = wanted.part and seed.piece = wanted.piece
        and near.agent_id = seed.agent_id and near.thread = seed.thread
        and near.turn between seed.turn - ${reach} and seed.turn + ${reach}`.execute(store);
    for (const span of await loadSpans(store, rows)) if (span) found.set(idOf(span), span);
  }
  return [...found.values()];
}

export async function insertRows(store: Store, rows: readonly SpanRow[]): Promise<void> {
  for (const batch of batches(rows)) await store.insertInto("search_spans").values(batch).execute();
}
