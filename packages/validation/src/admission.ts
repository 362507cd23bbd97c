import {
  type Agent,
  cloneSessionOf,
  type Definition,
  decisionKeyOf,
  type ErrorCode,
  grantsOf,
  hasCome,
  hashDecisionKey,
  includes,
  isRetryable,
  lineKeyOf,
  MAX_DEADLINE_SECONDS,
  mayAsk,
  type Proposal,
  paymentOf,
  type Request,
  sameJson,
} from "@quorate/protocol";
import type { Chain } from "./chain.ts";
import type { ReadyView, View } from "./views.ts";

/** Why a request will not be answered: the cause, then the fix. */
export type Refusal = { code: ErrorCode; reason: string };

/** The ledger takes any deadline, and a request that nobody can answer holds its place in the pool until then. */
const MAX_CHAIN_DEADLINE_SECONDS = 30 * 86_400;

const nameOf = ({ name, agentId }: Agent): string => name || `Agent ${agentId}`;

/** Why an agent can take no request at all for now. */
export function whyUnavailable({ agent, status }: View): string | undefined {
  const name = nameOf(agent);
  if (agent.role === "human") return `${name} is a human agent, and no node answers for it. Ask the person.`;
  if (status === "not-served") return `This node does not serve ${name}. Send the request to its committee.`;
  if (status === "no-definition") {
    return `The committee has no definition for ${name}. Its owner can publish one with \`quorate agent update\`.`;
  }
  if (agent.paused) return `${name} is paused. Its owner can run \`quorate agent resume\`.`;
  if (agent.consentLapsed) {
    return `${name} no longer has its person's consent. They can run \`quorate agent consent\`.`;
  }
  return undefined;
}

/** What the definition says against a request. */
export function whyForbidden(agent: Agent, definition: Definition, request: Request): string | undefined {
  const { asker, proposal, turn, grants, origin } = request;
  // An orchestrator says who spoke, and so who proposes. Being an asker is not enough for that.
  const list = turn ? "orchestrators" : proposal ? "proposers" : "askers";
  if (origin.kind === "trigger" && !definition.triggers?.some((it) => sameJson(it, origin.trigger))) {
    return `${nameOf(agent)} has no such trigger. Its owner can add it to \`triggers\`.`;
  }
  // A reply goes to whoever prompted the question, under the same definition, and a trigger is the owner's own.
  if (origin.kind !== "reply" && origin.kind !== "trigger" && !includes(definition[list] ?? [], asker)) {
    return `${asker} is not among the ${list} of ${nameOf(agent)}. Its owner can add it to \`${list}\`.`;
  }
  if (request.payer && (!definition.price || origin.kind !== "signed" || proposal || turn || grants)) {
    return `${nameOf(agent)} takes from a payer only a plain question, and only while it has a \`price\`.`;
  }
  // Nothing proves who paid. Any other asker could speak in another's name, and spend their share of the caps.
  if (request.payer && asker !== agent.owner && !includes(definition.readers, asker)) {
    return `${asker} cannot sell the answers of ${nameOf(agent)}. Its owner can add it to \`readers\`.`;
  }
  const outsider = turn?.askers?.find((it) => !mayAsk(agent, definition, it))?.[0];
  if (outsider) {
    return `${outsider} is not among the askers of ${nameOf(agent)}. Its owner can add it to \`askers\`.`;
  }
  if (proposal && !definition.tools.includes("decision")) {
    return `${nameOf(agent)} takes no proposals. Its owner can add \`decision\` to its tools.`;
  }
  if (definition.public && (turn || grants)) {
    return `${nameOf(agent)} is public, so it takes no team's turns and nothing from a source. Ask another agent.`;
  }
  if (turn && (proposal || !turn.key.startsWith(`${agent.role}-`))) {
    return `That is not a turn that a ${agent.role} takes. Check the orchestrator.`;
  }
  return agent.role === "clone" && !isClonesOwn(request)
    ? "A clone's session must be its group's in a turn, and must be given by name otherwise."
    : undefined;
}

/** No request can name its way into a group's session: only that very set of agents leads there. */
function isClonesOwn({ agentId, session, sessionName, turn, origin }: Request): boolean {
  if (turn) return turn.members.includes(agentId) && session === cloneSessionOf(agentId, turn.members);
  return origin.kind !== "signed" || sessionName !== undefined;
}

/** Why a member should not pool an authentic request that is not yet in history. `time` is the next block's. */
export async function whyNotAdmitted(
  chain: Chain,
  view: View,
  request: Request,
  time: number,
): Promise<Refusal | undefined> {
  const { deadline, origin } = request;
  const unavailable: Refusal = { code: "agent_unavailable", reason: whyUnavailable(view) ?? "" };
  // One made on chain is pooled whatever stands against it, since even its refusal needs a commit.
  if (origin.kind === "chain") {
    if (view.status === "not-served") return unavailable;
    const outcome = (await chain.getChainRequest(origin.id, view.landed))?.outcome;
    if (outcome === "pending") return undefined;
    if (!outcome) return { code: "unavailable", reason: "The request has not landed yet. Try again." };
    const code = outcome === "expired" ? "expired" : "refused";
    return { code, reason: `Request ${origin.id} is ${outcome} on chain.` };
  }
  if (unavailable.reason || view.status !== "ready") return unavailable;
  if (view.missing !== undefined) {
    const reason = `No member has supplied interaction ${view.missing}. Start the others or import it, or if it is lost raise \`memoryFrom\` past it.`;
    return { code: "agent_unavailable", reason };
  }
  if (deadline < view.landed.timestamp) {
    return { code: "expired", reason: "The request's deadline has passed. Send it with a later one." };
  }
  if (origin.kind === "trigger") {
    if (origin.epoch === view.agent.epoch && hasCome(origin.occasion, view.landed))
      return refusalOf(chain, view, request);
    return { code: "unavailable", reason: "What set the trigger off has not landed yet. Try again." };
  }
  // A follow-up's deadline is later than that of its parent, which may have been made on chain.
  if (deadline > time + MAX_DEADLINE_SECONDS * (origin.kind === "signed" ? 1 : 31)) {
    return {
      code: "invalid_input",
      reason: "The request's deadline is too far away. Send one within a day.",
    };
  }
  return refusalOf(chain, view, request);
}

/** What stands against a request that is authentic and not yet in history. */
export async function refusalOf(
  chain: Chain,
  view: ReadyView,
  request: Request,
): Promise<Refusal | undefined> {
  if (request.origin.kind === "trigger" && request.origin.epoch !== view.agent.epoch) {
    return { code: "conflict", reason: "The agent has changed since its trigger fired." };
  }
  // No job for it can be valid again, and it would take its turn in its lanes until its deadline.
  const parent = "cause" in request.origin ? request.origin.cause.header : undefined;
  if (parent?.job.agentId === view.agent.agentId && parent.epoch < view.agent.epoch) {
    return {
      code: "conflict",
      reason: "The agent has changed since the answer that set this off. Ask again.",
    };
  }
  const forbidden = whyForbidden(view.agent, view.definition, request);
  if (forbidden) return { code: "forbidden", reason: forbidden };
  if (request.origin.kind === "chain" && request.origin.fault) {
    return { code: "invalid_input", reason: `${request.origin.fault} Make another request.` };
  }
  if (
    request.origin.kind === "chain" &&
    request.deadline > view.landed.timestamp + MAX_CHAIN_DEADLINE_SECONDS
  ) {
    return {
      code: "invalid_input",
      reason: "The request's deadline is too far away. Make one within 30 days.",
    };
  }
  if (!(await chain.areLive(request.grants, view.latest))) {
    return {
      code: "refused",
      reason: "The request rests on a grant that has ended. Ask again without that text.",
    };
  }
  const notCarried = await whyNotCarried(chain, view, request);
  if (notCarried) return { code: "forbidden", reason: notCarried };
  if (request.expectedHead !== undefined && request.expectedHead !== view.history.head) {
    const reason = "The agent's history has moved from the expected head. Read it and ask again.";
    return { code: "conflict", reason };
  }
  return request.proposal && refusalOfAttempt(chain, view, request, request.proposal);
}

/**
 * Later answers inherit a request's grants, so whoever made one of those can erase the answers, and stall jobs
 * by changing it. So a grant to another owner's agent comes in only if this agent's owner has accepted its source.
 */
async function whyNotCarried(
  chain: Chain,
  { agent, definition, latest }: ReadyView,
  { grants, origin }: Request,
): Promise<string | undefined> {
  // What a follow-up has from the agent's own record is in its history already.
  const parent = "cause" in origin && origin.cause.header.job.agentId === agent.agentId && origin.cause;
  const brought = grants?.filter((grantId) => !(parent && grantsOf(parent).includes(grantId)));
  for (const { grantId, agentId } of await chain.getGrantStates(brought ?? [], latest)) {
    if (agentId === agent.agentId) continue;
    if (definition.readers === "anyone") {
      return `The request rests on a grant to another agent, and anyone may read ${nameOf(agent)}. Its owner can list its \`readers\`.`;
    }
    if ((await chain.getAgent(agentId, latest)).owner === agent.owner) continue;
    const grant = await chain.getGrant(grantId, latest);
    if (await chain.hasAccepted(agent.agentId, grant, latest)) continue;
    return `The request rests on a grant to another owner's agent. The owner of ${nameOf(agent)} can run \`quorate source accept ${grant.sourceId} ${agent.agentId} --from ${grant.owner}\`.`;
  }
  return undefined;
}

async function refusalOfAttempt(
  chain: Chain,
  { agent, definition, landed }: ReadyView,
  request: Request,
  proposal: Proposal,
): Promise<Refusal | undefined> {
  const last = await chain.getDecision(agent.agentId, decisionKeyOf(definition, request, proposal), landed);
  if (last && (proposal.attempt <= last.attempt || !isRetryable(last.status))) {
    const reason = `That key already has a decision, which is ${last.status}. Look it up, or use another key.`;
    return { code: "already_decided", reason };
  }
  const scope = definition.proposers === "anyone" ? request.asker : undefined;
  const misnamed = chain.whyMisnamed(proposal, scope);
  if (misnamed) return { code: "invalid_input", reason: misnamed };
  // `Decisions` knows nothing of runs, so only this keeps a line's key from paying again alone.
  const payee = paymentOf(proposal.action)?.payee;
  const keys = [proposal.key, ...(payee ? [lineKeyOf(proposal.key, payee)] : [])];
  const paid = await Promise.all(
    keys.map((key) => chain.isPaid(agent.agentId, hashDecisionKey(key, scope), landed)),
  );
  if (paid.includes(true)) {
    return {
      code: "already_decided",
      reason: "A run has already paid that key. Look it up, or use another key.",
    };
  }
  const next = (last?.attempt ?? 0) + 1;
  if (proposal.attempt === next) return undefined;
  return { code: "invalid_input", reason: `The next attempt under that key is number ${next}. Send that.` };
}
