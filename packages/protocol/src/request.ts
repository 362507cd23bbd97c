import { type Hash, hashTypedData, type TypedDataDefinition, zeroHash } from "viem";
import { z } from "zod";
import { Action, actionFields, hasAction, hashDecisionKey, noAction } from "./decision.ts";
import type { Definition } from "./definition.ts";
import { type Deployment, domainOf } from "./deployment.ts";
import { hashJson, sameJson } from "./encoding.ts";
import { address, count, hash, hex, positive, text, timestamp } from "./primitives.ts";

export const DEFAULT_DEADLINE_SECONDS = 300;
export const MAX_DEADLINE_SECONDS = 86_400;

export const Proposal = z.strictObject({
  key: text(200).min(1),
  /** 1, or one more than an attempt that was rejected, cancelled or expired. */
  attempt: positive.max(2 ** 24 - 1),
  action: Action.refine(
    (action) => hasAction(action) || sameJson(action, noAction),
    "the zero address cannot be paid or called",
  ),
  /** How far each balance may move from the simulation, in hundredths of a percent. */
  toleranceBps: count.max(10_000),
});
export type Proposal = z.output<typeof Proposal>;

/** The fields that an asker signs. */
export const RequestBody = z.strictObject({
  version: z.literal(1),
  agentId: positive,
  asker: address,
  session: hash,
  text: text(200_000),
  proposal: Proposal.optional(),
  /** Refuses the request if the agent's history has moved from this head. */
  expectedHead: hash.optional(),
  deadline: timestamp,
  nonce: hash,
});
export type RequestBody = z.output<typeof RequestBody>;

export const Request = RequestBody.extend({
  /** The name that `session` is the hash of, for people who read the history. */
  sessionName: text(200).optional(),
  origin: z.strictObject({ kind: z.literal("signed"), signature: hex }),
}).refine(
  ({ agentId, session, sessionName }) =>
    sessionName === undefined || sessionOf(agentId, sessionName) === session,
  "the session's name does not match its ID",
);
export type Request = z.output<typeof Request>;

/** The ID of one of an agent's sessions. */
export function sessionOf(agentId: number, name: string): Hash {
  return hashJson("session", { agentId, name });
}

const noProposal: Proposal = { key: "", attempt: 0, action: noAction, toleranceBps: 0 };

export function requestTypedData(deployment: Deployment, body: RequestBody): TypedDataDefinition {
  const { agentId, asker, session, text, proposal = noProposal, expectedHead, deadline, nonce } = body;
  return {
    domain: domainOf(deployment, "InteractionLedger"),
    types: {
      Request: [
        { name: "agentId", type: "uint256" },
        { name: "asker", type: "address" },
        { name: "session", type: "bytes32" },
        { name: "text", type: "string" },
        { name: "proposal", type: "Proposal" },
        { name: "expectsHead", type: "bool" },
        { name: "expectedHead", type: "bytes32" },
        { name: "deadline", type: "uint40" },
        { name: "nonce", type: "bytes32" },
      ],
      Proposal: [
        { name: "key", type: "string" },
        { name: "attempt", type: "uint32" },
        { name: "action", type: "Action" },
        { name: "toleranceBps", type: "uint16" },
      ],
      Action: actionFields,
    },
    primaryType: "Request",
    message: {
      agentId: BigInt(agentId),
      asker,
      session,
      text,
      proposal,
      // Zero is the real head of an empty history, so it cannot also mean "any".
      expectsHead: expectedHead !== undefined,
      expectedHead: expectedHead ?? zeroHash,
      deadline,
      nonce,
    },
  };
}

/** A request's ID: the digest that its asker signed. */
export function requestIdOf(deployment: Deployment, request: Request): Hash {
  return hashTypedData(requestTypedData(deployment, request));
}

/** The on-chain key of a request's proposal. Where anyone may propose, the proposer is part of it. */
export function decisionKeyOf(definition: Definition, request: Request, proposal: Proposal): Hash {
  return hashDecisionKey(proposal.key, definition.proposers === "anyone" ? request.asker : undefined);
}
