import { type Address, type Hash, hashTypedData, type TypedDataDefinition, zeroHash } from "viem";
import { z } from "zod";
import type { Definition } from "../agents/definition.ts";
import { createCache, memo } from "../base/cache.ts";
import { hashJson } from "../base/encoding.ts";
import { address, count, grantIds, hash, hex, json, positive, text, timestamp } from "../base/primitives.ts";
import { actionFields, hashDecisionKey, noAction } from "../decisions/decision.ts";
import { Proposal } from "../decisions/proposal.ts";
import { Header, hashRecord } from "../history/header.ts";
import { type Deployment, domainOf } from "../network/deployment.ts";
import { MAX_TURN_ASKERS, Principal, ResponsePart, ToolPart } from "../tools/call.ts";
import { firingIdOf } from "../triggers/firing.ts";
import { Occasion, Trigger } from "../triggers/trigger.ts";

export const DEFAULT_DEADLINE_SECONDS = 300;
export const MAX_DEADLINE_SECONDS = 86_400;

/** A turn in a team's conversation. The executor renders the template `key` with `data`. */
export const TeamTurn = z.strictObject({
  key: text(64),
  data: json,
  /** The agents in the channel, human agents included. A clone's session is derived from them. */
  members: z.array(positive).max(1_000),
  /** The human agent whose message prompted the turn, if a paired person's did. */
  speaker: positive.optional(),
  /** The people in the thread, each of whom must be allowed to ask. With none, the owner has opened the channel. */
  askers: z.array(Principal).min(1).max(MAX_TURN_ASKERS).optional(),
  /** One of the messages that it shows is unverified. */
  unverified: z.literal(true).optional(),
});
export type TeamTurn = z.output<typeof TeamTurn>;

/** The fields that an asker signs. */
export const RequestBody = z.strictObject({
  version: z.literal(1),
  agentId: positive,
  asker: address,
  session: hash,
  text: text(200_000),
  proposal: Proposal.optional(),
  turn: TeamTurn.optional(),
  /** The stranger who bought this answer and wrote the text, on its asker's word. It gets less than its asker would. */
  payer: address.optional(),
  /** The grants that its text inherited, if a lobe wrote any of it. */
  grants: grantIds.optional(),
  /** Refuses the request if the agent's history has moved from this head. */
  expectedHead: hash.optional(),
  /** The latest block that its asker had seen. No job reads the chain from before what had landed then. */
  seenBlock: count.optional(),
  deadline: timestamp,
  nonce: hash,
});
export type RequestBody = z.output<typeof RequestBody>;

/** One part of a landed record, shown alone: the header proves the part, and the chain proves the header. */
const landed = { seq: positive, blockNumber: count, header: Header };
const Cause = z.strictObject({ ...landed, part: ToolPart });
export type Cause = z.output<typeof Cause>;
const Answered = z.strictObject({ ...landed, part: ResponsePart });
export type Answered = z.output<typeof Answered>;
/** The word of the member that made a purchase's call. It signs the request, having seen the purchase in this block. */
const Delivery = z.strictObject({ version: z.literal(1), blockNumber: count, signature: hex });
export type Delivery = z.output<typeof Delivery>;

export function isDelivery(answer: Answered | Delivery): answer is Delivery {
  return "signature" in answer;
}

/** What shows that a request is its asker's. */
const Origin = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("signed"), signature: hex }),
  /** The ledger's request `id`. A `fault` stands in for content that no request may have. */
  z.strictObject({ kind: z.literal("chain"), id: positive, fault: text(500).optional() }),
  z.strictObject({ kind: z.literal("directive"), cause: Cause }),
  /** The answer of the agent whose account is `from`, to a directive's question. Or what came of a directive's purchase. */
  z.strictObject({
    kind: z.literal("reply"),
    from: address,
    cause: Cause,
    answer: z.union([Answered, Delivery]),
  }),
  /** One of the triggers that the definition has in `epoch`. */
  z.strictObject({ kind: z.literal("trigger"), epoch: count, trigger: Trigger, occasion: Occasion }),
]);

/** A question or a proposal for an agent, with the proof of who made it. */
export const Request = RequestBody.extend({
  /** The name that `session` is the hash of, for people who read the history. */
  sessionName: text(200).optional(),
  origin: Origin,
})
  .refine(
    ({ agentId, session, sessionName }) =>
      sessionName === undefined || sessionOf(agentId, sessionName) === session,
    "the session's name does not match its ID",
  )
  .refine(
    // No signature covers it, so a member could otherwise add one.
    ({ proposal, origin }) =>
      origin.kind === "directive" ||
      !(proposal?.bill || proposal?.lines?.some(({ bill, doubt }) => bill || (doubt && doubt.of !== "edit"))),
    "only a directive's proposal may have a bill",
  )
  .refine(
    ({ agentId, proposal, origin }) =>
      !proposal?.purchase || (origin.kind === "directive" && origin.cause.header.job.agentId === agentId),
    "only an agent's own directive may propose a purchase",
  );
export type Request = z.output<typeof Request>;

/** The ID of one of an agent's sessions. */
export function sessionOf(agentId: number, name: string): Hash {
  return hashJson("session", { agentId, name });
}

/** The session of a clone among a set of agents: the same in any order, and another for any other set. */
export function cloneSessionOf(agentId: number, members: readonly number[]): Hash {
  return hashJson("clone-session", { agentId, members: [...new Set(members)].sort((a, b) => a - b) });
}

/** Whose words a request's text is. */
export function authorOf({ agentId, asker, payer, origin }: Request): Address | "agent" {
  if (payer) return payer;
  if (origin.kind === "reply") return origin.from;
  return origin.kind === "directive" && origin.cause.header.job.agentId === agentId ? "agent" : asker;
}

const noProposal: Proposal = { key: "", attempt: 0, action: noAction, toleranceBps: 0 };

export function requestTypedData(
  deployment: Deployment,
  body: RequestBody,
  origin: Request["origin"]["kind"] = "signed",
): TypedDataDefinition {
  const {
    agentId,
    asker,
    session,
    text,
    proposal = noProposal,
    expectedHead,
    deadline,
    nonce,
    seenBlock,
    payer,
  } = body;
  return {
    domain: domainOf(deployment, "InteractionLedger"),
    types: {
      Request: [
        { name: "agentId", type: "uint256" },
        { name: "asker", type: "address" },
        { name: "session", type: "bytes32" },
        { name: "text", type: "string" },
        { name: "proposal", type: "Proposal" },
        { name: "turn", type: "bytes32" },
        { name: "grants", type: "uint256[]" },
        { name: "origin", type: "string" },
        { name: "expectsHead", type: "bool" },
        { name: "expectedHead", type: "bytes32" },
        { name: "deadline", type: "uint40" },
        { name: "nonce", type: "bytes32" },
        ...(seenBlock === undefined ? [] : [{ name: "seenBlock", type: "uint64" }]),
        ...(payer ? [{ name: "payer", type: "address" }] : []),
      ],
      Proposal: [
        { name: "key", type: "string" },
        { name: "attempt", type: "uint32" },
        { name: "action", type: "Action" },
        { name: "toleranceBps", type: "uint16" },
        // The type is hashed too, so the flag can be neither added nor dropped.
        ...(proposal.unverified ? [{ name: "unverified", type: "bool" }] : []),
        ...(proposal.lines ? [{ name: "lines", type: "bytes32" }] : []),
      ],
      Action: actionFields,
    },
    primaryType: "Request",
    message: {
      agentId: BigInt(agentId),
      asker,
      session,
      text,
      proposal: proposal.lines ? { ...proposal, lines: hashJson("lines", proposal.lines) } : proposal,
      turn: body.turn ? hashJson("turn", body.turn) : zeroHash,
      grants: body.grants?.map(BigInt) ?? [],
      origin,
      // Zero is the real head of an empty history, so it cannot also mean "any".
      expectsHead: expectedHead !== undefined,
      expectedHead: expectedHead ?? zeroHash,
      deadline,
      nonce,
      ...(seenBlock !== undefined && { seenBlock: BigInt(seenBlock) }),
      ...(payer && { payer }),
    },
  };
}

/** A request arrives again with its job and with each candidate, and SHA-256 costs far less than EIP-712. */
const knownIds = createCache<Hash>(4_096);

/** A reply goes by its question alone, so that the other agent gets one, however many answers it commits. */
export function replyIdOf(cause: Cause): Hash {
  return hashJson("reply", { record: hashRecord(cause), salt: cause.part.salt });
}

/** A request's ID. For a signed request, it is the digest that its asker signed. */
export function requestIdOf(deployment: Deployment, request: Request): Hash {
  const { origin } = request;
  if (origin.kind === "trigger") return firingIdOf(request.agentId, origin.trigger, origin.occasion);
  if (origin.kind === "reply") return replyIdOf(origin.cause);
  const key = `${deployment.chainId} ${deployment.contracts.InteractionLedger} ${hashJson("request", request)}`;
  return memo(knownIds, key, () => hashTypedData(requestTypedData(deployment, request, origin.kind)));
}

/** The on-chain key of a request's proposal. Where anyone may propose, the proposer is part of it. */
export function decisionKeyOf(definition: Definition, request: Request, proposal: Proposal): Hash {
  return hashDecisionKey(proposal.key, definition.proposers === "anyone" ? request.asker : undefined);
}
