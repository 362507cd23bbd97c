import type { Hash } from "viem";
import { z } from "zod";
import { hashJson } from "../base/encoding.ts";
import { address, count, grantIds, hash, positive } from "../base/primitives.ts";
import { KeptBill } from "../decisions/bill.ts";
import { Verdict } from "../decisions/decision.ts";
import { Job } from "../requests/job.ts";

/** Every record starts with its request and its response. Tool calls follow, in the order made. */
export const REQUEST_PART = 0;
export const RESPONSE_PART = 1;
export const MAX_PARTS = 256;

/** What a header says about a part. */
export const PartSummary = z.strictObject({
  kind: z.enum(["request", "response", "tool"]),
  hash,
  tokens: count,
  /** The grants that the part rests on. It is hidden when one of them ends, and erased when one is revoked. */
  grants: grantIds.optional(),
  /** Nobody could check the part, or something that its lobe had been shown. Memory keeps the mark. */
  unverified: z.literal(true).optional(),
});
export type PartSummary = z.output<typeof PartSummary>;

/** An item of memory that a lobe was shown. The digest binds the text and labels without repeating them. */
export const Shown = z.strictObject({
  /** 0 for genesis memory, where `part` is the place in the definition's list. */
  seq: count,
  part: count,
  /** Where a snippet starts and ends in the part's text, in UTF-16 code units. */
  span: z.tuple([count, count]).optional(),
  digest: hash,
});
export type Shown = z.output<typeof Shown>;

/** What a model used, on its executor's word alone. */
export const Usage = z.strictObject({
  inputTokens: count,
  outputTokens: count,
  steps: count,
  /** Items of memory that were left out of a prompt that was too long. */
  droppedMemories: count,
});
export type Usage = z.output<typeof Usage>;

/** The signed, permanent half of a record. It holds no one's words, but for those in `bill`. */
export const Header = z.strictObject({
  version: z.literal(1),
  job: Job,
  epoch: count,
  definition: hash,
  asker: address,
  /** Tells apart those for whom another agent or an orchestrator asks. */
  relayedScope: hash.optional(),
  session: hash,
  executor: address,
  memory: z.strictObject({ recent: z.array(Shown).max(200), recalled: z.array(Shown).max(100) }),
  verdict: Verdict.optional(),
  /** Only a verdict whose request rests on a grant has it. */
  bill: KeptBill.optional(),
  /** The interactions that its directives forget. They stay forgotten if those parts are erased. */
  forgets: z.array(positive).min(1).max(MAX_PARTS).optional(),
  /** The hash of what its directive proposes, on which a majority must agree. */
  proposes: hash.optional(),
  /** A tool stopped the run after it had left a directive, which therefore does not act. */
  stopped: z.literal(true).optional(),
  usage: Usage.optional(),
  parts: z.array(PartSummary).min(2).max(MAX_PARTS),
});
export type Header = z.output<typeof Header>;

/** The hash that goes on chain. */
export function hashRecord(record: { header: Header }): Hash {
  return hashJson("record", record.header);
}

/** Every grant that any part of a record rests on. The response inherits them all. */
export function grantsOf({ header }: { header: Header }): readonly number[] {
  return header.parts[RESPONSE_PART]?.grants ?? [];
}

/** A list of grants in its one spelling, or `undefined` for none. */
export function joinGrants(...lists: (readonly number[] | undefined)[]): number[] | undefined {
  const all = [...new Set(lists.flatMap((list) => list ?? []))].sort((a, b) => a - b);
  return all.length > 0 ? all : undefined;
}
