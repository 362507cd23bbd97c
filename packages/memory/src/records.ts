// Reads and writes the bodies of landed interactions.
import { deleteTexts, loadTexts, storeTexts } from "@quorate/host";
import {
  askerScopeOf,
  Header,
  type InteractionRecord,
  type LandedEntry,
  Part,
  schema,
  stringify,
  type Verdict,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { addMentions } from "./mentions.ts";
import { parsed } from "./parsed.ts";
import { ignore, type RecordRow, type Store } from "./tables.ts";

/** A landed interaction, with its body if the store has one that can be read. */
export type Stored = Omit<LandedEntry, "record"> & { hash: Hash; record: InteractionRecord | undefined };

/** Gives what is stored and vouches for none of it, so that an audit sees damage as it is. */
export async function withBodies(store: Store, agentId: number, rows: RecordRow[]): Promise<Stored[]> {
  if (rows.length === 0) return [];
  const parts = await store
    .selectFrom("parts")
    .select(["seq", "part", "body"])
    .where("agent_id", "=", agentId)
    .where(
      "seq",
      "in",
      rows.map(({ seq }) => seq),
    )
    .execute();
  const texts = await loadTexts(
    store,
    parts.map(({ body }) => body),
  );
  const bodies = new Map(parts.map(({ seq, part }, index) => [`${seq}/${part}`, texts[index]]));

  return rows.map((row) => {
    const { seq, executor, block_number: blockNumber, tx_hash: txHash } = row;
    const entry = { seq, hash: row.hash, executor, blockNumber, txHash };
    const header = parsed(store, Header, row.hash, row.header);
    const signature = schema.hex.safeParse(row.signature).data;
    const isFiled =
      header?.session === row.session &&
      header.job.requestId === row.request_id &&
      askerScopeOf(header) === row.asker_scope;
    if (!isFiled || !signature) {
      return { ...entry, record: undefined };
    }
    const parts = header.parts.map(
      ({ hash }, index) => parsed(store, Part, `part ${hash}`, bodies.get(`${seq}/${index}`)) ?? null,
    );
    return { ...entry, record: { header, signature, parts } };
  });
}

export async function readByHash(store: Store, agentId: number, hashes: readonly Hash[]): Promise<Stored[]> {
  if (hashes.length === 0) return [];
  const query = store.selectFrom("records").selectAll().where("agent_id", "=", agentId);
  return withBodies(store, agentId, await query.where("hash", "in", hashes).execute());
}

export async function readBySeq(store: Store, agentId: number, seqs: readonly number[]): Promise<Stored[]> {
  if (seqs.length === 0) return [];
  const query = store.selectFrom("records").selectAll().where("agent_id", "=", agentId);
  return withBodies(store, agentId, await query.where("seq", "in", seqs).orderBy("seq").execute());
}

/** Stores a body that has been checked against the hash at `seq`. */
export async function writeBody(
  store: Store,
  agentId: number,
  seq: number,
  { header, signature, parts }: InteractionRecord,
): Promise<void> {
  await store
    .updateTable("records")
    .set({
      whole: 1,
      header: stringify(header),
      signature,
      request_id: header.job.requestId,
      session: header.session,
      asker_scope: askerScopeOf(header),
    })
    .where("agent_id", "=", agentId)
    .where("seq", "=", seq)
    .execute();
  await deleteParts(store, agentId, { from: seq, to: seq });
  const present = parts.flatMap((part, index) =>
    part ? { index, text: stringify(part), grants: header.parts[index]?.grants } : [],
  );
  const bodies = await storeTexts(store, present);
  const rows = present.map(({ index }, at) => ({
    agent_id: agentId,
    seq,
    part: index,
    body: bodies[at] as string,
  }));
  if (rows.length > 0) await store.insertInto("parts").values(rows).execute();

  if (header.verdict) await addMentions(store, agentId, seq, stringify(header));
  const own = { agent_id: agentId, seq };
  for (const forgotten of header.forgets ?? []) {
    await store
      .insertInto("forgotten")
      .values({ ...own, forgotten_seq: forgotten })
      .onConflict(ignore)
      .execute();
  }
  for (const [part, { grants }] of header.parts.entries()) {
    const rows = grants?.map((grantId) => ({ ...own, part, grant_id: grantId }));
    if (rows) await store.insertInto("part_grants").values(rows).onConflict(ignore).execute();
  }
}

export async function deleteParts(
  store: Store,
  agentId: number,
  seqs: { from: number; to: number },
): Promise<void> {
  const rows = await store
    .deleteFrom("parts")
    .where("agent_id", "=", agentId)
    .where("seq", ">=", seqs.from)
    .where("seq", "<=", seqs.to)
    .returning("body")
    .execute();
  await deleteTexts(
    store,
    rows.map(({ body }) => body),
  );
}

/** Has a body fetched again. What is left of it stays until a good copy arrives. */
export async function markDamaged(store: Store, agentId: number, seq: number): Promise<void> {
  await store
    .updateTable("records")
    .set({ whole: 0 })
    .where("agent_id", "=", agentId)
    .where("seq", "=", seq)
    .execute();
}

/** Selects where an agent's interactions landed, and the head after each. */
export function selectEntries(store: Store, agentId: number) {
  return store
    .selectFrom("records")
    .select(["seq", "hash as record", "executor", "head", "block_number as blockNumber", "tx_hash as txHash"])
    .where("agent_id", "=", agentId);
}

export type LandedVerdict = { seq: number; blockNumber: number; verdict: Verdict };

/** The verdicts in the bodies after `seq`. `through` is where the next call should start. */
export async function verdictsAfter(
  store: Store,
  agentId: number,
  seq: number,
): Promise<{ verdicts: LandedVerdict[]; through: number }> {
  const later = store.selectFrom("records").where("agent_id", "=", agentId).where("seq", ">", seq);
  const edge = (whole: number, order: "asc" | "desc"): Promise<{ seq: number } | undefined> =>
    later.select("seq").where("whole", "=", whole).orderBy("seq", order).limit(1).executeTakeFirst();
  const [lacking, last] = [await edge(0, "asc"), await edge(1, "desc")];
  const rows = await later
    .select(["seq", "hash", "block_number", "header"])
    .where("header", "like", '%"verdict":%')
    .orderBy("seq")
    .execute();
  const verdicts = rows.flatMap((row) => {
    const verdict = parsed(store, Header, row.hash, row.header)?.verdict;
    return verdict ? [{ seq: row.seq, blockNumber: row.block_number, verdict }] : [];
  });
  return { verdicts, through: Math.min(last?.seq ?? seq, (lacking?.seq ?? Number.POSITIVE_INFINITY) - 1) };
}
