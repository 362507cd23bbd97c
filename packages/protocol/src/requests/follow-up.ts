// Requests that an interaction causes. Each is a function of records on chain, so anyone can derive it,
// every copy has one ID, and it needs no signature.
import type { Address, Hash } from "viem";
import { hashJson } from "../base/encoding.ts";
import { type Header, hashRecord, joinGrants, RESPONSE_PART } from "../history/header.ts";
import { hashPart } from "../history/part.ts";
import { hashProposals, type InteractionRecord, requestOf, toolCallsOf } from "../history/record.ts";
import { type RequestDirective, stopIn } from "../tools/call.ts";
import type { Answered, Cause, Request, RequestBody } from "./request.ts";

/** How much longer than its parent a request made by a directive, or a reply, may take. */
export const FOLLOW_UP_SECONDS = 600;

export type Landed = { seq: number; blockNumber: number; record: InteractionRecord };

function summaryOf({ header, part }: Cause | Answered): Header["parts"][number] | undefined {
  return header.parts.find(({ hash }) => hash === hashPart(part));
}

function directiveOf({ part }: Cause): RequestDirective | undefined {
  return part.call.directive?.type === "request" ? part.call.directive : undefined;
}

/** The requests that a directive makes: one, or one for each proposal of a run's draft. */
export function requestsFromDirective(cause: Cause): Request[] {
  const first = requestFromDirective(cause);
  if (!first) return [];
  const further = (first.proposal && directiveOf(cause)?.run?.further) || [];
  const nonceOf = (index: number): Hash => hashJson("further-run", { first: first.nonce, index });
  return [first, ...further.map((proposal, index) => ({ ...first, proposal, nonce: nonceOf(index) }))];
}

/** The first request that a directive makes, or `undefined` if `cause` shows none. */
export function requestFromDirective(cause: Cause): Request | undefined {
  const [directive, summary] = [directiveOf(cause), summaryOf(cause)];
  if (!directive || !summary || cause.header.stopped) return undefined;
  // A run that a release stopped is not marked so, but its header leaves its proposal out.
  if (directive.proposal && cause.header.proposes !== hashProposals([directive])) return undefined;
  const { type: _type, hops: _hops, onBehalfOf: _others, run: _run, ...fields } = directive;
  const from = cause.header.job.agentId;
  return {
    version: 1,
    ...fields,
    // Another agent gets sessions of its own, so that it cannot name its way into anyone else's.
    ...(from !== fields.agentId && { session: hashJson("agent-session", { from, session: fields.session }) }),
    ...(summary.grants && { grants: summary.grants }),
    nonce: hashJson("follow-up", { record: hashRecord(cause), salt: cause.part.salt }),
    origin: { kind: "directive", cause },
  };
}

/** The request that brings another agent's answer back to the session, and the asker, that it was for. */
export function requestFromReply(cause: Cause, answer: Answered, from: Address): Request | undefined {
  const [directive, summary] = [directiveOf(cause), summaryOf(answer)];
  if (!directive || !summary) return undefined;
  // It holds the question too, whose grants the other agent's committee could leave out.
  const grants = joinGrants(summaryOf(cause)?.grants, summary.grants);
  return {
    version: 1,
    agentId: cause.header.job.agentId,
    asker: cause.header.asker,
    session: cause.header.session,
    text: answer.part.text,
    ...(grants && { grants }),
    deadline: directive.deadline + FOLLOW_UP_SECONDS,
    nonce: hashJson("follow-up", { record: hashRecord(answer), salt: answer.part.salt }),
    origin: { kind: "reply", from, cause, answer },
  };
}

/**
 * The reply that brings back what came of a directive's purchase, as its caller signs it. `from` wrote `text`: the
 * seller, or the caller where there was no answer.
 */
export function bodyOfDelivery(
  cause: Cause,
  {
    from,
    text,
    blockNumber,
    validBefore,
  }: { from: Address; text: string; blockNumber: number; validBefore: number },
): RequestBody | undefined {
  const summary = summaryOf(cause);
  if (!summary || !directiveOf(cause)?.proposal?.purchase) return undefined;
  return {
    version: 1,
    agentId: cause.header.job.agentId,
    asker: cause.header.asker,
    session: cause.header.session,
    text,
    ...(summary.grants && { grants: summary.grants }),
    deadline: validBefore + FOLLOW_UP_SECONDS,
    nonce: hashJson("delivery", { record: hashRecord(cause), salt: cause.part.salt, from, blockNumber }),
  };
}

/** What a landed interaction of the agent with `account` sets off. Erased parts set off nothing. */
export function followUpsOf({ seq, blockNumber, record }: Landed, account: Address): Request[] {
  const { header, parts } = record;
  const place = { seq, blockNumber, header };
  const acts = stopIn(toolCallsOf(record)) === undefined;
  const directed = parts.flatMap((part) =>
    acts && part?.kind === "tool" ? requestsFromDirective({ ...place, part }) : [],
  );

  const origin = requestOf(record)?.origin;
  const part = parts[RESPONSE_PART];
  const wasAsked = origin?.kind === "directive" && origin.cause.header.job.agentId !== header.job.agentId;
  const reply =
    wasAsked && part?.kind === "response" && requestFromReply(origin.cause, { ...place, part }, account);
  return reply ? [...directed, reply] : directed;
}

/** How many requests in a row agents have made, up to and with this one. */
export function hopsOf({ origin }: Request): number {
  if (origin.kind !== "directive" && origin.kind !== "reply") return 0;
  return (directiveOf(origin.cause)?.hops ?? 0) + (origin.kind === "reply" ? 1 : 0);
}
