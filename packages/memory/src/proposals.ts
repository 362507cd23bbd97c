// What the rule on repeats reads. Forgetting and scopes do not apply: a bill stays paid whoever asks.
import { loadTexts } from "@quorate/host";
import {
  clearOnErasure,
  Header,
  type Landed,
  memo,
  Part,
  REQUEST_PART,
  type Request,
  requestOf,
  type ToolCall,
  toolCallsOf,
  type Verdict,
  withoutParts,
} from "@quorate/protocol";
import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import type { Hash, Hex } from "viem";
import { findMentions } from "./mentions.ts";
import { parsed } from "./parsed.ts";
import { type Place, requireIntact } from "./place.ts";
import { readBySeq, withBodies } from "./records.ts";
import { batches } from "./search/store/tables.ts";
import { HAS_VERDICT, type Store } from "./tables.ts";

/** `request` is missing if the place may not see it. */
export type PastProposal = { seq: number; header: Header; verdict: Verdict; request?: Request | undefined };

/** Room for some 100 runs of 200 lines. */
const KEPT_CHARACTERS = 16 * 2 ** 20;
/** How many interactions back an answer that proposed something is looked for. */
const SEARCHED = 256;

/** Runs that have been checked against their hashes. Each payment to a regular payee meets them all again. */
const caches = new WeakMap<Store, LRUCache<Hash, PastProposal>>();

const cacheOf = (store: Store): LRUCache<Hash, PastProposal> =>
  memo(caches, store, () => clearOnErasure(new LRUCache({ maxSize: KEPT_CHARACTERS })));

const isRequestHidden = ({ isHidden }: Place, { parts }: Header): boolean =>
  parts[REQUEST_PART]?.grants?.some(isHidden) === true;

export async function readProposals(
  store: Store,
  place: Place,
  mentioning: readonly Hex[],
): Promise<PastProposal[]> {
  const { agentId, basis, definition } = place;
  const seqs = await findMentions(store, agentId, mentioning);
  const proposals: PastProposal[] = [];
  for (const batch of batches(seqs.filter((seq) => definition.memoryFrom <= seq && seq <= basis)))
    proposals.push(...(await recallProposalsAt(store, place, batch)));
  return proposals;
}

export async function* readProposalsAfter(
  store: Store,
  place: Place,
  after: number,
): AsyncGenerator<PastProposal> {
  const rows = await selectAfter(store, place, after)
    .where(sql.raw<boolean>(HAS_VERDICT))
    .select("seq")
    .execute();
  for (const batch of batches(rows.map(({ seq }) => seq)))
    yield* await recallProposalsAt(store, place, batch);
}

/** The latest answers that proposed something and whose headers are `wanted`, without what the place may not see. */
export async function readProposing(
  store: Store,
  place: Place,
  isWanted: (header: Header) => boolean,
): Promise<Landed[]> {
  const rows = await selectAfter(store, place, place.basis - SEARCHED)
    .where("header", "like", '%"proposes":%')
    .selectAll()
    .execute();
  const wanted = rows.filter((row) => {
    const header = parsed(store, Header, row.hash, row.header);
    return !header || isWanted(header);
  });
  const answers: Landed[] = [];
  for (const stored of await withBodies(store, place.agentId, wanted)) {
    const record = await requireIntact(store, place, stored, [...(stored.record?.parts.keys() ?? [])]);
    answers.push({ ...stored, record: withoutParts(record, place.isHidden) });
  }
  return answers;
}

function selectAfter(store: Store, { agentId, basis, definition }: Place, after: number) {
  return store
    .selectFrom("records")
    .where("agent_id", "=", agentId)
    .where("seq", ">", Math.max(after, definition.memoryFrom - 1))
    .where("seq", "<=", basis)
    .orderBy("seq");
}

async function recallProposalsAt(
  store: Store,
  place: Place,
  seqs: readonly number[],
): Promise<PastProposal[]> {
  const query = store.selectFrom("records").select(["seq", "hash"]).where("agent_id", "=", place.agentId);
  const kept = (await query.where("seq", "in", seqs).execute()).flatMap(({ seq, hash }) => {
    const past = cacheOf(store).get(hash);
    return past?.seq === seq && isRequestHidden(place, past.header) === !past.request ? [past] : [];
  });
  const lacking = [...new Set(seqs).difference(new Set(kept.map(({ seq }) => seq)))];
  const read = lacking.length > 0 ? await readProposalsAt(store, place, lacking) : [];
  return [...kept, ...read].sort((a, b) => a.seq - b.seq);
}

async function readProposalsAt(store: Store, place: Place, seqs: readonly number[]): Promise<PastProposal[]> {
  const { agentId, isHidden } = place;
  const rows = await store
    .selectFrom("records")
    .leftJoin("parts", (join) =>
      join
        .onRef("parts.agent_id", "=", "records.agent_id")
        .onRef("parts.seq", "=", "records.seq")
        .on("part", "=", REQUEST_PART),
    )
    .select([
      "records.seq",
      "hash",
      "executor",
      "block_number as blockNumber",
      "tx_hash as txHash",
      "header",
      "body",
    ])
    .where("records.agent_id", "=", agentId)
    .where("records.seq", "in", seqs)
    .orderBy("records.seq")
    .execute();

  const proposals: PastProposal[] = [];
  const bodies = await loadTexts(
    store,
    rows.map(({ body }) => body),
  );
  for (const [index, { header: text, body: _reference, ...entry }] of rows.entries()) {
    const body = bodies[index];
    const header = parsed(store, Header, entry.hash, text);
    const stored = header && {
      header,
      signature: "0x" as const,
      parts: [parsed(store, Part, `part ${header.parts[REQUEST_PART]?.hash}`, body) ?? null],
    };
    const record = await requireIntact(store, place, { ...entry, record: stored }, [REQUEST_PART]);
    const { verdict } = record.header;
    const request = requestOf(withoutParts(record, isHidden));
    if (!verdict) continue;
    const past = { seq: entry.seq, header: record.header, verdict, request };
    proposals.push(past);
    const size = (text?.length ?? 0) + (body?.length ?? 0);
    if (request?.proposal?.lines ?? record.header.bill?.lines) cacheOf(store).set(entry.hash, past, { size });
  }
  return proposals;
}

export async function readCalls(store: Store, place: Place, seq: number): Promise<ToolCall[]> {
  const isInReach = place.definition.memoryFrom <= seq && seq <= place.basis;
  const [stored] = isInReach ? await readBySeq(store, place.agentId, [seq]) : [];
  if (!stored) return [];
  const record = await requireIntact(store, place, stored, [...(stored.record?.parts.keys() ?? [])]);
  return toolCallsOf(withoutParts(record, place.isHidden));
}
