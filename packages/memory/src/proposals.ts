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
import { sql } from "kysely";
import type { Hex } from "viem";
import { parsed } from "./parsed.ts";
import { type Place, requireIntact } from "./place.ts";
import { readBySeq } from "./records.ts";
import { HAS_VERDICT, type Store } from "./tables.ts";

/** `request` is missing if the place may not see it. */
export type PastProposal = { seq: number; header: Header; verdict: Verdict; request?: Request | undefined };

/** A run names hundreds of payees and files, and SQLite limits the depth of a condition. */
const MAX_PATTERNS = 32;

export async function readProposals(
  store: Store,
  place: Place,
  mentioning: readonly Hex[],
): Promise<PastProposal[]> {
  const { agentId, basis, definition, isHidden } = place;
  const sought = [...new Set(mentioning.map((hex) => hex.slice(2).toLowerCase()))];
  const found = await store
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
    .where(sql.raw<boolean>(HAS_VERDICT))
    .where("records.seq", ">=", definition.memoryFrom)
    .where("records.seq", "<=", basis)
    .$if(sought.length <= MAX_PATTERNS, (query) =>
      query.where((where) => where.or(sought.map((hex) => where(sql`lower(header)`, "like", `%${hex}%`)))),
    )
    .orderBy("records.seq")
    .execute();
  const rows = found.filter(({ header }) => {
    const lower = header?.toLowerCase();
    return !lower || sought.some((hex) => lower.includes(hex));
  });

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
