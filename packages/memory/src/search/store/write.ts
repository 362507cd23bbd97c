import { deleteTexts, storeTexts } from "@quorate/host";
import { RESPONSE_PART } from "@quorate/protocol";
import type { Hash } from "viem";
import type { Vectors } from "../embeddings/vectors.ts";
import { addPostings, removePostings } from "../keywords/postings.ts";
import { saltFor } from "../keywords/salts.ts";
import { saysChanged } from "../text/corrections.ts";
import { spansOf } from "../text/spans.ts";
import { insertRows, loadSpans, PLACED, type Placed, traitsOf } from "./rows.ts";
import { batches, type SpanRow, type Store } from "./tables.ts";

/** One part of an interaction, as text. `speaker` is a name where one is known, else an address. */
export type Passage = {
  seq: number;
  part: number;
  session: Hash;
  speaker: string;
  time: number;
  text: string;
  grants?: readonly number[] | undefined;
};

type StoredSpan = Pick<SpanRow, (typeof PLACED)[number] | "text">;

/** How many passages or spans are held in memory at once. */
const AT_ONCE = 500;

export async function indexedTo(store: Store, agentId: number): Promise<number> {
  const row = await store
    .selectFrom("search_agents")
    .select("indexed_to")
    .where("agent_id", "=", agentId)
    .executeTakeFirst();
  return row?.indexed_to ?? 0;
}

export async function lastChange(store: Store, agentId: number): Promise<number> {
  const query = store.selectFrom("search_changes").select("seq").where("agent_id", "=", agentId);
  return (await query.executeTakeFirst())?.seq ?? 0;
}

async function noteChange(store: Store, agentId: number, seq: number): Promise<void> {
  await store
    .insertInto("search_changes")
    .values({ agent_id: agentId, seq })
    .onConflict((conflict) => conflict.column("agent_id").doUpdateSet({ seq }))
    .execute();
}

export async function add(store: Store, agentId: number, passages: readonly Passage[], toSeq: number) {
  const reached = await indexedTo(store, agentId);
  if (toSeq <= reached) return;
  const fresh = passages
    .filter(({ seq }) => seq > reached && seq <= toSeq)
    .sort((a, b) => a.seq - b.seq || a.part - b.part);
  for (const batch of batches(fresh, AT_ONCE)) await append(store, agentId, batch);
  await setIndexedTo(store, agentId, toSeq);
}

export async function truncate(
  store: Store,
  vectors: Vectors,
  agentId: number,
  toSeq: number,
): Promise<void> {
  if (toSeq >= (await indexedTo(store, agentId))) return;
  const later = spansOfAgent(store, agentId).where("seq", ">", toSeq).orderBy("seq", "desc").limit(AT_ONCE);
  for (let rows = await later.execute(); rows.length > 0; rows = await later.execute()) {
    await remove(store, vectors, agentId, rows);
  }
  await setIndexedTo(store, agentId, toSeq);
}

export async function erase(
  store: Store,
  vectors: Vectors,
  agentId: number,
  parts: readonly { seq: number; part: number }[],
) {
  for (const batch of batches(parts, AT_ONCE)) {
    const spans: StoredSpan[] = [];
    for (const { seq, part } of batch) {
      const rows = await spansOfAgent(store, agentId)
        .where("seq", "=", seq)
        .where("part", "=", part)
        .execute();
      spans.push(...rows);
    }
    await remove(store, vectors, agentId, spans);
  }
}

function spansOfAgent(store: Store, agentId: number) {
  return store
    .selectFrom("search_spans")
    .select([...PLACED, "text"])
    .where("agent_id", "=", agentId);
}

async function append(store: Store, agentId: number, passages: readonly Passage[]): Promise<void> {
  const ends = new Map<Hash, { thread: number; turn: number }>();
  const spans: Placed[] = [];
  const rows: (SpanRow & Pick<Passage, "grants">)[] = [];
  const salts = new Map<string, string>();
  let changedAt: number | undefined;
  for (const passage of passages) {
    const { seq, part, session, time, grants } = passage;
    const salt = grants && (salts.get(grants.join()) ?? (await saltFor(store, agentId, grants)));
    if (grants && salt) salts.set(grants.join(), salt);
    const end = ends.get(session) ?? (await endOf(store, agentId, session)) ?? { thread: seq, turn: 0 };
    ends.set(session, end);
    for (const span of spansOf(passage)) {
      const place = { seq, part, piece: span.piece, thread: end.thread, turn: ++end.turn, time };
      const text = JSON.stringify(span.text);
      const placed = { ...span, ...place, salt };
      spans.push(placed);
      if (part !== RESPONSE_PART && saysChanged(span.text)) changedAt = seq;
      rows.push({
        agent_id: agentId,
        ...place,
        session,
        embedded: 0,
        traits: traitsOf(placed),
        text,
        grants,
      });
    }
  }
  if (changedAt !== undefined) await noteChange(store, agentId, changedAt);
  const column = (name: "text" | "traits"): Promise<string[]> =>
    storeTexts(
      store,
      rows.map((row) => ({ text: row[name], grants: row.grants })),
    );
  const [texts, traits] = [await column("text"), await column("traits")];
  await insertRows(
    store,
    rows.map(({ grants: _, ...row }, index) => ({
      ...row,
      text: texts[index] as string,
      traits: traits[index] as string,
    })),
  );
  await addPostings(store, agentId, spans);
}

function endOf(store: Store, agentId: number, session: Hash) {
  return store
    .selectFrom("search_spans")
    .select(["thread", "turn"])
    .where("agent_id", "=", agentId)
    .where("session", "=", session)
    .orderBy("seq", "desc")
    .orderBy("turn", "desc")
    .limit(1)
    .executeTakeFirst();
}

async function remove(
  store: Store,
  vectors: Vectors,
  agentId: number,
  spans: readonly StoredSpan[],
): Promise<void> {
  await removePostings(
    store,
    agentId,
    (await loadSpans(store, spans)).filter((span) => span !== undefined),
  );
  await deleteTexts(
    store,
    spans.flatMap(({ text, traits }) => [text, traits]),
  );
  await vectors.remove(store, agentId, spans);
  for (const { seq, part, piece } of spans) {
    await store
      .deleteFrom("search_spans")
      .where((where) => where.and({ agent_id: agentId, seq, part, piece }))
      .execute();
  }
}

async function setIndexedTo(store: Store, agentId: number, toSeq: number): Promise<void> {
  await store
    .insertInto("search_agents")
    .values({ agent_id: agentId, indexed_to: toSeq })
    .onConflict((conflict) => conflict.column("agent_id").doUpdateSet({ indexed_to: toSeq }))
    .execute();
}
