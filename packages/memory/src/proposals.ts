// What the rule on repeats reads. Forgetting and scopes do not apply: a bill stays paid whoever asks.
import { loadTexts } from "@quorate/host";
import {
  Header,
  Part,
  REQUEST_PART,
  type Request,
  requestOf,
  type ToolCall,
  toolCallsOf,
  type Verdict,
  withoutParts,
} from "@quorate/protocol";
import type { Hex } from "viem";
import { findMentions } from "./mentions.ts";
import { parsed } from "./parsed.ts";
import { type Place, requireIntact } from "./place.ts";
import { readBySeq } from "./records.ts";
import { batches } from "./search/store/tables.ts";
import type { Store } from "./tables.ts";

/** `request` is missing if the place may not see it. */
export type PastProposal = { seq: number; header: Header; verdict: Verdict; request?: Request | undefined };

export async function readProposals(
  store: Store,
  place: Place,
  mentioning: readonly Hex[],
): Promise<PastProposal[]> {
  const { agentId, basis, definition } = place;
  const seqs = await findMentions(store, agentId, mentioning);
  const proposals: PastProposal[] = [];
  for (const batch of batches(seqs.filter((seq) => definition.memoryFrom <= seq && seq <= basis)))
    proposals.push(...(await readProposalsAt(store, place, batch)));
  return proposals;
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
    if (verdict) proposals.push({ seq: entry.seq, header: record.header, verdict, request });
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
