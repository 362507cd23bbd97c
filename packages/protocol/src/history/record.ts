import {
  concat,
  domainSeparator,
  type Hash,
  keccak256,
  type LocalAccount,
  stringToBytes,
  type TypedDataDefinition,
} from "viem";
import { z } from "zod";
import { recoverSigner } from "#digests";
import { countTokens, hashJson } from "../base/encoding.ts";
import { hex } from "../base/primitives.ts";
import { type Deployment, domainOf } from "../network/deployment.ts";
import type { Request } from "../requests/request.ts";
import { type Directive, directivesIn, type ToolCall } from "../tools/call.ts";
import { type Check, invalid, valid } from "../tools/check.ts";
import { Header, hashRecord, joinGrants, MAX_PARTS, REQUEST_PART, RESPONSE_PART } from "./header.ts";
import { hashPart, Part, textOf } from "./part.ts";
import { isUnverified, relayedScopeOf } from "./provenance.ts";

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

const CANDIDATE_TYPE = keccak256(stringToBytes("Candidate(bytes32 record)"));
const separators = new WeakMap<Deployment, Hash>();

/** The EIP-712 digest that an executor signs. Every node needs it for every record, so the domain is hashed once. */
function candidateDigest(deployment: Deployment, header: Header): Hash {
  const separator =
    separators.get(deployment) ?? domainSeparator({ domain: domainOf(deployment, "InteractionLedger") });
  separators.set(deployment, separator);
  return keccak256(
    concat(["0x1901", separator, keccak256(concat([CANDIDATE_TYPE, hashRecord({ header })]))]),
  );
}

function candidateTypedData(deployment: Deployment, header: Header): TypedDataDefinition {
  return {
    domain: domainOf(deployment, "InteractionLedger"),
    types: { Candidate: [{ name: "record", type: "bytes32" }] },
    primaryType: "Candidate",
    message: { record: hashRecord({ header }) },
  };
}

/** A header's `proposes`, or `undefined` if none of `directives` carries a proposal. */
export function hashProposals(directives: readonly Directive[]): Header["proposes"] {
  const proposals = directives.flatMap((it) =>
    it.type === "request" && it.proposal ? [[it.agentId, it.proposal, ...(it.run?.further ?? [])]] : [],
  );
  return proposals.length > 0 ? hashJson("proposes", proposals) : undefined;
}

type Derived = Pick<Header, "parts" | "forgets" | "proposes" | "stopped" | "relayedScope">;

/** Where unverified text can enter a run, besides its request: from its memory, and from these tools. */
export type Unverified = { memory: boolean; tools: readonly string[] };

/**
 * What a header must say about its parts. Whatever a lobe wrote inherits the grants and the unverified mark
 * of all that it had been shown by then: the request, its memory and the earlier tool results.
 */
export function describeParts(
  parts: readonly Part[],
  memoryGrants: readonly number[] | undefined,
  unverified?: Unverified,
): Derived {
  const calls = toolCallsOf({ parts });
  const request = requestOf({ parts });
  const asked = request?.grants;
  const shownAfter = (count: number): number[] | undefined =>
    joinGrants(asked, memoryGrants, ...calls.slice(0, count).map(({ grants }) => grants));
  const isMarked = (part: Part, seen: number): boolean => {
    // What a source held has its server's signature, whatever the lobe had seen before.
    if (part.kind === "tool" && part.call.grants) return false;
    if (request && isUnverified(request)) return true;
    if (part.kind === "request" || !unverified) return false;
    return unverified.memory || calls.slice(0, seen).some(({ name }) => unverified.tools.includes(name));
  };

  const relayedScope = request && relayedScopeOf(request);
  const directives = directivesIn(calls);
  const forgets = directives.flatMap((it) => (it.type === "forget" ? it.seq : []));
  const proposes = hashProposals(directives);
  return {
    parts: parts.map((part, index) => {
      const seen = part.kind === "response" ? calls.length : index - RESPONSE_PART;
      const grants = part.kind === "request" ? asked : shownAfter(seen);
      return {
        kind: part.kind,
        hash: hashPart(part),
        tokens: countTokens(textOf(part)),
        ...(grants && { grants }),
        ...(isMarked(part, seen) && { unverified: true as const }),
      };
    }),
    ...(relayedScope && { relayedScope }),
    ...(forgets.length > 0 && { forgets }),
    ...(proposes && { proposes }),
    ...(directives.length === 0 && calls.some(({ directive }) => directive) && { stopped: true }),
  };
}

/** What a header must keep of a proposal whose request a grant's end would take away. */
export function billToKeep({ parts }: Parts, verdict: Header["verdict"]): Header["bill"] {
  const { proposal, grants } = requestOf({ parts }) ?? {};
  if (!proposal || !grants || !verdict) return undefined;
  const { key, bill } = proposal;
  // A doubt may hold an address from the message, which is no fact of the payment.
  const lines = proposal.lines?.map(({ doubt: _doubt, ...name }) => name);
  return { version: 1, key, ...bill, ...(lines && { lines }) };
}

/** The key of a record's proposal, as it was written. It outlasts any grant. */
export function proposalKeyOf(record: InteractionRecord): string | undefined {
  return requestOf(record)?.proposal?.key ?? record.header.bill?.key;
}

export async function signCandidate(
  deployment: Deployment,
  executor: LocalAccount,
  content: Omit<Header, "version" | "executor" | "bill" | keyof Derived> & {
    parts: Part[];
    memoryGrants?: readonly number[];
    unverified?: Unverified;
  },
): Promise<Candidate> {
  const { parts, memoryGrants, unverified, ...fields } = content;
  const bill = billToKeep({ parts }, fields.verdict);
  const header: Header = {
    ...fields,
    ...(bill && { bill }),
    version: 1,
    executor: executor.address,
    ...describeParts(parts, memoryGrants, unverified),
  };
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
    if (part && (part.kind !== summary.kind || hashPart(part) !== summary.hash)) {
      return invalid(`part ${index} (the ${summary.kind}) does not match its hash`);
    }
  }
  const digest = candidateDigest(deployment, header);
  const signer = await recoverSigner(digest, signature);
  return signer === header.executor ? valid : invalid("its executor did not sign it");
}

/** A record without the parts that rest on a grant for which `isGone`. It still verifies. */
export function withoutParts(
  record: InteractionRecord,
  isGone: (grantId: number) => boolean,
): InteractionRecord {
  const parts = record.parts.map((part, index) =>
    record.header.parts[index]?.grants?.some(isGone) ? null : part,
  );
  return { ...record, parts };
}

type Parts = { parts: readonly (Part | null)[] };

export function requestOf({ parts }: Parts): Request | undefined {
  const part = parts[REQUEST_PART];
  return part?.kind === "request" ? part.request : undefined;
}

export function responseOf({ parts }: Parts): string | undefined {
  const part = parts[RESPONSE_PART];
  return part?.kind === "response" ? part.text : undefined;
}

export function toolCallsOf({ parts }: Parts): ToolCall[] {
  return parts.flatMap((part) => (part?.kind === "tool" ? [part.call] : []));
}
