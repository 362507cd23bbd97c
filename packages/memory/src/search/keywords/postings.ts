import { clearOnErasure, memo, REQUEST_PART } from "@quorate/protocol";
import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import type { Placed } from "../store/rows.ts";
import { batches, type Scope, type Store } from "../store/tables.ts";
import { compareKeys, idOf, type Key, type Span } from "../text/spans.ts";
import { keyOf, saltsOf } from "./salts.ts";

/**
 * The inverted index. A row lists one term's spans within a block of interactions, as a run of numbers that
 * SQL can append to and `JSON.parse` can read. A row for each span would make common terms too slow to read.
 */
const BLOCK = 256;

/** One search reads at most this many terms and entries, rarest term first, so its time and memory are bounded. */
const MAX_TERMS = 32;
const MAX_ENTRIES = 30_000;

/** A term with no more entries than this is read whether or not it is common. */
const FREQUENT = 1_000;

/** What the index knows of a span that holds a term: enough to choose the spans worth reading. */
export type Posting = Key & {
  thread: number;
  /** 0 if the term is only its author's name. */
  count: number;
  length: number;
  fingerprint: number;
  /** Whether a person stated it, rather than asked it or had it from the agent. */
  stated: boolean;
};

/** The spans that hold each term, oldest first. `unread` counts them for the terms that were too common to read. */
export type Holders = { postings: Map<string, Posting[]>; unread: Map<string, number> };

export function lengthOf({ terms }: Pick<Span, "terms">): number {
  let length = 0;
  for (const count of terms.values()) length += count;
  return length;
}

export function isStated({ seq, part, asking }: Span): boolean {
  return seq === 0 || (part === REQUEST_PART && asking < 1);
}

/** An author's name counts as one of the span's words. */
export function countIn({ terms, author }: Span, term: string): number {
  return terms.get(term) ?? Number(term === author);
}

export function postingOf(span: Placed, term: string): Posting {
  const { seq, part, piece, thread, fingerprint } = span;
  const count = span.terms.get(term) ?? 0;
  return { seq, part, piece, thread, count, length: lengthOf(span), fingerprint, stated: isStated(span) };
}

function encode({ seq, part, piece, thread, count, length, fingerprint, stated }: Posting): string {
  return `,${[seq % BLOCK, part, piece, thread, count, length, fingerprint, Number(stated)]}`;
}

function decode(block: number, entries: string): Posting[] {
  const numbers: number[] = JSON.parse(`[${entries.slice(1)}]`);
  const postings: Posting[] = [];
  for (let at = 0; at < numbers.length; ) {
    const next = (): number => numbers[at++] as number;
    postings.push({
      seq: block * BLOCK + next(),
      part: next(),
      piece: next(),
      thread: next(),
      count: next(),
      length: next(),
      fingerprint: next(),
      stated: next() === 1,
    });
  }
  return postings;
}

const decoded = new WeakMap<Store, LRUCache<string, { entries: string; postings: Posting[] }>>();

/** A row's postings. Most rows are of full blocks, which one search after another reads unchanged. */
function postingsIn(
  store: Store,
  agentId: number,
  { term, block, entries }: { term: string; block: number; entries: string },
): readonly Posting[] {
  const cache = memo(decoded, store, () => clearOnErasure(new LRUCache({ maxSize: 2 * MAX_ENTRIES })));
  const key = `${agentId} ${block} ${term}`;
  const known = cache.get(key);
  if (known?.entries === entries) return known.postings;
  const postings = decode(block, entries);
  // A row costs about as much as four postings.
  cache.set(key, { entries, postings }, { size: postings.length + 4 });
  return postings;
}

/** The rows that `spans` alone would make. */
function rowsFor(agentId: number, spans: readonly Placed[]) {
  const rows = new Map<
    string,
    { agent_id: number; term: string; block: number; size: number; entries: string }
  >();
  for (const span of spans) {
    const { seq, terms, author } = span;
    const block = blockOf(seq);
    for (const term of new Set(author ? [...terms.keys(), author] : terms.keys())) {
      const key = keyOf(term, span.salt);
      const row = rows.get(`${block} ${key}`) ?? {
        agent_id: agentId,
        term: key,
        block,
        size: 0,
        entries: "",
      };
      row.size++;
      row.entries += encode(postingOf(span, term));
      rows.set(`${block} ${key}`, row);
    }
  }
  return [...rows.values()];
}

function blockOf(seq: number): number {
  return Math.floor(seq / BLOCK);
}

export async function addPostings(store: Store, agentId: number, spans: readonly Placed[]): Promise<void> {
  for (const batch of batches(rowsFor(agentId, spans))) {
    await store
      .insertInto("search_postings")
      .values(batch)
      .onConflict((conflict) =>
        conflict.columns(["agent_id", "term", "block"]).doUpdateSet({
          size: sql`search_postings.size + excluded.size`,
          entries: sql`search_postings.entries || excluded.entries`,
        }),
      )
      .execute();
  }
}

export async function removePostings(store: Store, agentId: number, spans: readonly Placed[]): Promise<void> {
  const gone = new Set(spans.map(idOf));
  for (const { term, block } of rowsFor(agentId, spans)) {
    const row = await store
      .deleteFrom("search_postings")
      .where((where) => where.and({ agent_id: agentId, term, block }))
      .returning("entries")
      .executeTakeFirst();
    const kept = decode(block, row?.entries ?? "").filter((posting) => !gone.has(idOf(posting)));
    if (kept.length === 0) continue;
    await store
      .insertInto("search_postings")
      .values({ agent_id: agentId, term, block, size: kept.length, entries: kept.map(encode).join("") })
      .execute();
  }
}

/**
 * Those of `terms` that half of all interactions state, going by the last full block. They are this history's stop
 * words: the costliest to read, and no help in choosing spans. Questions, replies and copies do not count.
 */
async function findCommon(store: Store, scope: Scope, terms: readonly string[]): Promise<Set<string>> {
  if (terms.length === 0) return new Set();
  const rows = await store
    .selectFrom("search_postings")
    .select(["term", "block", "entries"])
    .where("agent_id", "=", scope.agentId)
    .where("term", "in", terms)
    .where("block", "=", blockOf(scope.toSeq) - 1)
    .execute();
  const common = rows.filter((row) => {
    const stated = postingsIn(store, scope.agentId, row).filter(
      (it) => it.stated && scope.admits(it.seq, it.part, it.thread),
    );
    return new Set(stated.map(({ fingerprint }) => fingerprint)).size >= BLOCK / 2;
  });
  return new Set(common.map(({ term }) => term));
}

/** Each term's postings within `scope`. */
export async function readPostings(store: Store, scope: Scope, terms: readonly string[]): Promise<Holders> {
  const postings = new Map(terms.map((term): [string, Posting[]] => [term, []]));
  const unread = new Map<string, number>();
  if (terms.length === 0) return { postings, unread };
  const inScope = store
    .selectFrom("search_postings")
    .where("agent_id", "=", scope.agentId)
    .where("block", ">=", blockOf(scope.fromSeq))
    .where("block", "<=", blockOf(scope.toSeq));
  const salts = [undefined, ...(await saltsOf(store, scope.agentId))];
  const termOf = new Map(terms.flatMap((term) => salts.map((salt) => [keyOf(term, salt), term] as const)));
  const filed = [];
  for (const keys of batches([...termOf.keys()])) {
    const query = inScope
      .select([
        "term as key",
        sql<number>`cast(sum(size) as integer)`.as("total"),
        sql<number>`count(*)`.as("blocks"),
      ])
      .where("term", "in", keys)
      .groupBy("term");
    filed.push(...(await query.execute()));
  }
  const sizes = Array.from(
    Map.groupBy(filed, ({ key }) => termOf.get(key) as string),
    ([term, rows]) => ({
      term,
      keys: rows.map(({ key }) => key),
      total: rows.reduce((sum, { total }) => sum + total, 0),
      blocks: rows.reduce((sum, { blocks }) => sum + blocks, 0),
    }),
  ).sort((a, b) => a.total - b.total || (a.term < b.term ? -1 : 1));

  const frequent = sizes.slice(1, MAX_TERMS).filter(({ total }) => total > FREQUENT);
  const common = await findCommon(
    store,
    scope,
    frequent.map(({ term }) => term),
  );
  let left = MAX_ENTRIES;
  for (const [rank, { term, keys, total, blocks }] of sizes.entries()) {
    if (rank >= MAX_TERMS || common.has(term) || (rank > 0 && total > left)) {
      unread.set(term, total);
      continue;
    }
    const rows = await inScope
      .select(["term", "block", "entries"])
      .where("term", "in", keys)
      .orderBy("block", "desc")
      .limit(Math.ceil(blocks * Math.min(1, left / total)))
      .execute();
    left -= total;
    const admitted = postings.get(term) as Posting[];
    for (const row of rows.reverse()) {
      for (const posting of postingsIn(store, scope.agentId, row)) {
        if (scope.admits(posting.seq, posting.part, posting.thread)) admitted.push(posting);
      }
    }
    if (keys.length > 1) admitted.sort(compareKeys);
  }
  return { postings, unread };
}
