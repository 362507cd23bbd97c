import { type Hash, hashTypedData, type LocalAccount, recoverAddress, type TypedDataDefinition } from "viem";
import { z } from "zod";
import { type Check, invalid, valid } from "./check.ts";
import { Verdict } from "./decision.ts";
import { type Deployment, domainOf } from "./deployment.ts";
import { hashJson, sameJson } from "./encoding.ts";
import { Job } from "./job.ts";
import { Part, PartSummary, summarize, type ToolCall } from "./part.ts";
import { address, count, hash, hex } from "./primitives.ts";
import type { Request } from "./request.ts";

/** Every record starts with its request and its response. Tool calls follow, in the order made. */
export const REQUEST_PART = 0;
export const RESPONSE_PART = 1;
const MAX_PARTS = 256;

/** An item of memory that a lobe was shown. The digest binds the text and labels without repeating them. */
export const Shown = z.strictObject({ seq: count, part: count, digest: hash });
export type Shown = z.output<typeof Shown>;

/** The signed, permanent half of a record. It holds no one's words. */
export const Header = z.strictObject({
  version: z.literal(1),
  job: Job,
  epoch: count,
  definition: hash,
  asker: address,
  session: hash,
  executor: address,
  memory: z.strictObject({ recent: z.array(Shown).max(200) }),
  verdict: Verdict.optional(),
  parts: z.array(PartSummary).min(2).max(MAX_PARTS),
});
export type Header = z.output<typeof Header>;

/** A header, its executor's signature and its parts. A part that is erased or withheld is `null`. */
export const InteractionRecord = z.strictObject({
  header: Header,
  signature: hex,
  parts: z.array(Part.nullable()).max(MAX_PARTS),
});
export type InteractionRecord = z.output<typeof InteractionRecord>;

/** An executor's answer to a job: a whole record that is not yet in history. */
export const Candidate = InteractionRecord.extend({ parts: z.array(Part).max(MAX_PARTS) });
export type Candidate = z.output<typeof Candidate>;

/** The hash that goes on chain. */
export function hashRecord(record: Pick<InteractionRecord, "header">): Hash {
  return hashJson("record", record.header);
}

function candidateTypedData(deployment: Deployment, header: Header): TypedDataDefinition {
  return {
    domain: domainOf(deployment, "InteractionLedger"),
    types: { Candidate: [{ name: "record", type: "bytes32" }] },
    primaryType: "Candidate",
    message: { record: hashRecord({ header }) },
  };
}

export async function signCandidate(
  deployment: Deployment,
  executor: LocalAccount,
  content: Omit<Header, "version" | "executor" | "parts"> & { parts: Part[] },
): Promise<Candidate> {
  const { parts } = content;
  const header: Header = { ...content, version: 1, executor: executor.address, parts: parts.map(summarize) };
  return { header, signature: await executor.signTypedData(candidateTypedData(deployment, header)), parts };
}

/** Checks that a record is what its executor signed: the signature, and each part that is present. */
export async function checkRecord(deployment: Deployment, record: InteractionRecord): Promise<Check> {
  const { header, parts, signature } = record;
  if (parts.length !== header.parts.length) return invalid("it has more or fewer parts than its header");
  for (const [index, summary] of header.parts.entries()) {
    const part = parts[index];
    const misplaced =
      (summary.kind === "request") !== (index === REQUEST_PART) ||
      (summary.kind === "response") !== (index === RESPONSE_PART);
    if (misplaced) return invalid(`part ${index} is a ${summary.kind}, which does not belong there`);
    if (part && !sameJson(summarize(part), summary)) {
      return invalid(`part ${index} (the ${summary.kind}) does not match its hash`);
    }
  }
  const digest = hashTypedData(candidateTypedData(deployment, header));
  const signer = await recoverAddress({ hash: digest, signature }).catch(() => undefined);
  return signer === header.executor ? valid : invalid("its executor did not sign it");
}

export function requestOf(record: InteractionRecord): Request | undefined {
  const part = record.parts[REQUEST_PART];
  return part?.kind === "request" ? part.request : undefined;
}

export function responseOf(record: InteractionRecord): string | undefined {
  const part = record.parts[RESPONSE_PART];
  return part?.kind === "response" ? part.text : undefined;
}

export function toolCallsOf(record: InteractionRecord): ToolCall[] {
  return record.parts.flatMap((part) => (part?.kind === "tool" ? [part.call] : []));
}
