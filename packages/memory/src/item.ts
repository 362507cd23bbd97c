import {
  authorOf,
  citationsOf,
  type Definition,
  hashJson,
  type InteractionRecord,
  isUnverified,
  type Part,
  requestOf,
  type Shown,
  textOf,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";

/** One piece of memory as a lobe sees it. `seq` and `part` point back to the original. */
export type MemoryItem = {
  /** The interaction, or 0 for genesis memory. */
  seq: number;
  part: number;
  /** Who said it: an asker, the agent itself, the owner through the definition, or a source. */
  author: Address | "agent" | "definition" | `source ${string}`;
  /** Seconds since 1970, by the chain's clock. Genesis memory has none. */
  time?: number;
  /** `evidence` is what someone said or a source held; `interpretation` is what a lobe made of it. */
  kind: "evidence" | "interpretation";
  text: string;
  /** It is, or was made from, something that nobody could check. */
  unverified?: true;
};

/** An item, how a record that was shown it says so, and the grants that such a record inherits. */
export type Remembered = { item: MemoryItem; shown: Shown; grants: readonly number[] };

/** Points at a part, or at a snippet of one. */
export type Reference = Omit<Shown, "digest">;

/** Who said a part and what kind of thing it is, or `undefined` for a tool call that memory does not keep. */
export function labelsOf(part: Part): Pick<MemoryItem, "author" | "kind"> | undefined {
  if (part.kind === "request") {
    const { kind } = part.request.origin;
    const isWritten = kind === "signed" || kind === "chain" || kind === "trigger";
    return { author: authorOf(part.request), kind: isWritten ? "evidence" : "interpretation" };
  }
  if (part.kind === "response" || part.call.directive?.type === "remember") {
    return { author: "agent", kind: "interpretation" };
  }
  const [citation] = citationsOf([part.call]);
  return citation && { author: `source ${citation.source_id}`, kind: "evidence" };
}

/** Job after job is shown the same part, which a store gives as the same object, so its digest is worked out once. */
const lastRemembered = new WeakMap<Part, { key: string; remembered: Remembered | undefined }>();

/** The part and the record's request must both have been checked against the header. */
export function rememberPart(reference: Reference, record: InteractionRecord): Remembered | undefined {
  const { header, parts } = record;
  const [part, summary] = [parts[reference.part], header.parts[reference.part]];
  const labels = part && labelsOf(part);
  if (!part || !summary || !labels) return undefined;
  // A header from before there were marks has none, but its request still shows where it came from.
  const request = requestOf(record);
  const isMarked =
    summary.unverified || (!labels.author.startsWith("source ") && request && isUnverified(request));
  const time = header.job.pin.timestamp;
  const key = `${reference.seq} ${reference.part} ${reference.span} ${time} ${isMarked} ${summary.grants}`;
  const last = lastRemembered.get(part);
  if (last?.key === key) return last.remembered;

  const whole = { ...labels, time, text: textOf(part), ...(isMarked && { unverified: true as const }) };
  const remembered = remember(reference, whole, part.salt, summary.grants);
  lastRemembered.set(part, { key, remembered });
  return remembered;
}

export function rememberGenesis(reference: Reference, { genesis, salt }: Definition): Remembered | undefined {
  const text = genesis[reference.part];
  return text === undefined
    ? undefined
    : remember(reference, { author: "definition", kind: "evidence", text }, salt);
}

function remember(
  { seq, part, span }: Reference,
  whole: Omit<MemoryItem, "seq" | "part">,
  salt: Hash,
  grants: readonly number[] = [],
): Remembered | undefined {
  if (span && !(span[0] < span[1] && span[1] <= whole.text.length)) return undefined;
  const item = { seq, part, ...whole, text: span ? whole.text.slice(...span).toWellFormed() : whole.text };
  // The salt keeps the digest from confirming a guess at the text once the part is erased.
  const digest = hashJson("shown", [salt, seq, part, item.author, item.time ?? null, item.kind, item.text]);
  return { item, shown: { seq, part, ...(span && { span }), digest }, grants };
}
