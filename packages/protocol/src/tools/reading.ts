import type { Hash, TypedDataDefinition } from "viem";
import { z } from "zod";
import { Definition } from "../agents/definition.ts";
import { hashJson } from "../base/encoding.ts";
import { address, count, hash, hex, positive, text } from "../base/primitives.ts";
import { MAX_BILL_FILES } from "../decisions/bill.ts";
import { type Deployment, domainOf } from "../network/deployment.ts";
import { defineRoute } from "../network/routes.ts";
import { Request, requestIdOf } from "../requests/request.ts";
import { Arrival } from "../triggers/trigger.ts";
import { Observation } from "./call.ts";
import { MessageStatus, Show, Standings } from "./standings.ts";

/** A longer text is refused and never cut, since a lobe would act on the part that it saw. */
export const MAX_READING_LENGTH = 100_000;
export const MAX_LISTED_MESSAGES = 200;
export const MAX_ARRIVALS = 100;
export const MAX_LEFT_OUT = 20;

/** A source's ID, or a message's: that of its source, a slash and its name. */
export const ReadableId = text(400).min(1);

/** One spelling for IDs that differ only as file systems and typists make them differ. */
export function foldId(id: string): string {
  return id.trim().normalize("NFC").toLowerCase();
}

/** The ID of the source that `id` is or lies in, if it names one in a form that the contract takes. */
export function sourceIdOf(id: string): string | undefined {
  return /^(?!..--)[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?(?=\/|$)/.exec(foldId(id))?.[0];
}

/** The name after the source's ID in a message's ID, or "" for the source itself. */
export function messageNameOf(id: string): string {
  return id.trim().replace(/^[^/]*\/?/, "");
}

/** Which of a source's messages are wanted, by the standings with this hash. */
const sieve = z.strictObject({ show: Show, standings: hash }).optional();

/** What a source is asked. `after` is where an earlier listing left off. */
export const SourceQuery = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("read"), id: ReadableId, after: ReadableId.optional(), sieve }),
  z.strictObject({ kind: z.literal("table"), id: ReadableId }),
  z.strictObject({ kind: z.literal("list"), id: ReadableId, after: ReadableId.optional(), sieve }),
]);
export type SourceQuery = z.output<typeof SourceQuery>;

const provenance = {
  /** What was read, as the source spells it. This is what a reply cites. */
  source_id: ReadableId,
  observed_at: z.iso.datetime(),
  /** The grant's purpose. */
  permission_scope: z.string(),
};

/** The files in a source's folder that it does not serve: how many, and the first of them. */
const LeftOut = z.strictObject({ count: positive, names: z.array(text(400)).max(MAX_LEFT_OUT) });

/** What the answer to a query with a sieve adds: the whole source's counts, and each shown message that is not new. */
const Sifted = z.strictObject({
  counts: z.strictObject({ open: count, held: count, paid: count }),
  statuses: z.record(ReadableId, MessageStatus),
});
export type Sifted = z.output<typeof Sifted>;

export const Reading = z.strictObject({
  ...provenance,
  text: text(MAX_READING_LENGTH),
  /** The Keccak-256 of each document that is attached to a mail. */
  attachments: z
    .array(hash)
    .min(1)
    .max(MAX_BILL_FILES - 1)
    .optional(),
  /** Of a whole source: where in `text` each message that could be read lies, and the hashes of its files. */
  messages: z
    .array(
      z.strictObject({
        source_id: ReadableId,
        start: count,
        end: count,
        files: z.array(hash).max(MAX_BILL_FILES),
      }),
    )
    .max(MAX_LISTED_MESSAGES)
    .optional(),
  left_out: LeftOut.optional(),
  ...Sifted.partial().shape,
  /** With a sieve, a source is read in pages: the messages that could not be read, and where the next page begins. */
  unread: z.array(ReadableId).min(1).max(MAX_LISTED_MESSAGES).optional(),
  more_after: ReadableId.optional(),
});
export type Reading = z.output<typeof Reading>;

/** The `text` of a reading that answers a `table` query is this, as JSON. A spreadsheet's number has two forms. */
export const SourceTable = z.union([
  z.strictObject({
    rows: z.array(z.array(z.string().or(z.strictObject({ value: z.string(), shown: z.string() })))),
  }),
  z.strictObject({ fault: z.string() }),
]);
export type SourceTable = z.output<typeof SourceTable>;

export const Listing = z.strictObject({
  ...provenance,
  message_ids: z.array(ReadableId).max(MAX_LISTED_MESSAGES),
  /** Whether there are messages after these. */
  more: z.boolean(),
  /** On the first page only. */
  left_out: LeftOut.optional(),
  ...Sifted.partial().shape,
});
export type Listing = z.output<typeof Listing>;

/** All that a source may say when it fails. A failure outlives its grant, so it has no words of the source's. */
export const sourceFailures = {
  denied: {
    ok: false,
    error: "permission_denied",
    message: "The source's server does not honour the grant. The source's owner can grant it again.",
  },
  missing: { ok: false, error: "not_found", message: "The source has no such message. Check its ID." },
  closed: {
    ok: false,
    error: "source_unavailable",
    message: "The source's folder cannot be read. Its owner can check that it is still there.",
  },
  unreadable: {
    ok: false,
    error: "source_unavailable",
    message: "The file is damaged, locked or a scan with no text. The source's owner can save it as text.",
  },
  tooLong: {
    ok: false,
    error: "source_unavailable",
    message: "That is too long to read at once. Read one message, or have the source's owner split it.",
  },
} as const satisfies Record<string, Observation>;

/** What a source's server signs: that it gave this answer to this query, in the course of this request. */
export const Receipt = z.strictObject({
  grantId: positive,
  agentId: positive,
  asker: address,
  requestId: hash,
  query: SourceQuery,
  /** The hash of the observation. */
  answer: hash,
  /** The Keccak-256 of the file that the text came from, or zero. */
  original: hash,
});
export type Receipt = z.output<typeof Receipt>;

/** The evidence of a call that reached a source. The rest of its receipt is in the record already. */
export const SourceEvidence = z.strictObject({
  version: z.literal(1),
  original: hash,
  signature: hex,
  sieve,
});
export type SourceEvidence = z.output<typeof SourceEvidence>;

export function receiptTypedData(deployment: Deployment, receipt: Receipt): TypedDataDefinition {
  return {
    domain: domainOf(deployment, "SourceGrants"),
    types: {
      Receipt: [
        { name: "grantId", type: "uint256" },
        { name: "agentId", type: "uint256" },
        { name: "asker", type: "address" },
        { name: "requestId", type: "bytes32" },
        { name: "query", type: "bytes32" },
        { name: "answer", type: "bytes32" },
        { name: "original", type: "bytes32" },
      ],
    },
    primaryType: "Receipt",
    message: {
      ...receipt,
      grantId: BigInt(receipt.grantId),
      agentId: BigInt(receipt.agentId),
      query: hashJson("source-query", receipt.query),
    },
  };
}

export function receiptOf(
  deployment: Deployment,
  read: { grantId: number; request: Request; query: SourceQuery; observation: Observation; original: Hash },
): Receipt {
  const { grantId, request, query, observation, original } = read;
  const { agentId, asker } = request;
  const [requestId, answer] = [requestIdOf(deployment, request), hashJson("observation", observation)];
  return { grantId, agentId, asker, requestId, query, answer, original };
}

/** What a source's server answers. The chain has only a definition's hash, so callers bring its body. */
export const sourceRoutes = {
  /**
   * Reads from a source, and signs the result. `conflict` means that caller and server see the chain
   * differently for now.
   * @caller The agent's executors, under a live grant.
   */
  query: defineRoute(
    "sources/query",
    {
      grantId: positive,
      query: SourceQuery,
      request: Request,
      definition: Definition,
      blockNumber: count,
      standings: Standings.optional(),
    },
    z.object({ observation: Observation, evidence: SourceEvidence }),
  ),
  /**
   * Gives the tags of the messages that came since one of an agent's triggers began, unless `digest` is still
   * theirs, or else a signed arrival for each tag that is `wanted`.
   * @caller The members of the agent's committee, under a live grant.
   */
  arrivals: defineRoute(
    "sources/arrivals",
    {
      agentId: positive,
      grantId: positive,
      definition: Definition,
      trigger: text(64),
      digest: hash.optional(),
      wanted: z.array(hash).max(MAX_ARRIVALS),
    },
    z.object({ digest: hash, tags: z.array(hash), arrivals: z.array(Arrival).max(MAX_ARRIVALS) }),
  ),
  /**
   * The file behind a citation, in base64. Its asker and the agent's owner need no `definition`.
   * @caller Its asker, and the agent's owner and readers, under a live grant.
   */
  recover: defineRoute(
    "sources/recover",
    { receipt: Receipt, signature: hex, definition: Definition.optional() },
    z.object({ file: z.base64() }),
  ),
};
