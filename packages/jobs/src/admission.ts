import {
  type Agent,
  cloneSessionOf,
  type Definition,
  decisionIdOf,
  decisionKeyOf,
  type ErrorCode,
  grantsOf,
  includes,
  isRetryable,
  type Proposal,
  type Request,
} from "@quorate/protocol";
import { type Connection, getAgent } from "@quorate/sdk";
import { getDecisionState, getGrant, getGrantStates, hasAccepted } from "@quorate/sdk/internal";
import { areLive } from "./erasure.ts";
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
  // A reply goes to whoever prompted the question, under the same definition.
  if (origin.kind !== "reply" && !includes(definition[list] ?? [], asker)) {
    return `${asker} is not among the ${list} of ${nameOf(agent)}. Its owner can add it to \`${list}\`.`;
  }
  const outsider = turn?.askers?.find((it) => it !== agent.owner && !includes(definition.askers, it));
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

/** What stands against a request that is authentic and not yet in history. */
export async function refusalOf(
  connection: Connection,
  view: ReadyView,
  request: Request,
): Promise<Refusal | undefined> {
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
  if (!(await areLive(connection, request.grants, view.latest))) {
    return {
      code: "refused",
      reason: "The request rests on a grant that has ended. Ask again without that text.",
    };
  }
  const notCarried = await whyNotCarried(connection, view, request);
  if (notCarried) return { code: "forbidden", reason: notCarried };
  if (request.expectedHead !== undefined && request.expectedHead !== view.history.head) {
    const reason = "The agent's history has moved from the expected head. Read it and ask again.";
    return { code: "conflict", reason };
  }
  return request.proposal && refusalOfAttempt(connection, view, request, request.proposal);
}

/**
 * Later answers inherit a request's grants, so whoever made one of those can erase the answers, and stall jobs
 * by changing it. So a grant to another owner's agent comes in only if this agent's owner has accepted its source.
 */
async function whyNotCarried(
  connection: Connection,
  { agent, definition, latest }: ReadyView,
  { grants, origin }: Request,
): Promise<string | undefined> {
  // What a follow-up has from the agent's own record is in its history already.
  const parent = "cause" in origin && origin.cause.header.job.agentId === agent.agentId && origin.cause;
  const brought = grants?.filter((grantId) => !(parent && grantsOf(parent).includes(grantId)));
  const at = { blockHash: latest.hash };
  for (const { grantId, agentId } of await getGrantStates(connection, brought ?? [], at)) {
    if (agentId === agent.agentId) continue;
    if (definition.readers === "anyone") {
      return `The request rests on a grant to another agent, and anyone may read ${nameOf(agent)}. Its owner can list its \`readers\`.`;
    }
    if ((await getAgent(connection, agentId, at)).owner === agent.owner) continue;
    const grant = await getGrant(connection, grantId, at);
    if (await hasAccepted(connection, agent.agentId, grant, at)) continue;
    return `The request rests on a grant to another owner's agent. The owner of ${nameOf(agent)} can run \`quorate source accept ${grant.sourceId} ${agent.agentId} --from ${grant.owner}\`.`;
  }
  return undefined;
}

async function refusalOfAttempt(
  connection: Connection,
  { agent, definition, landed }: ReadyView,
  request: Request,
  proposal: Proposal,
): Promise<Refusal | undefined> {
  const decisionId = decisionIdOf(agent.agentId, decisionKeyOf(definition, request, proposal));
  const last = await getDecisionState(connection, decisionId, { blockHash: landed.hash });
  if (last && (proposal.attempt <= last.attempt || !isRetryable(last.status))) {
    const reason = `That key already has a decision, which is ${last.status}. Look it up, or use another key.`;
    return { code: "already_decided", reason };
  }
  const next = (last?.attempt ?? 0) + 1;
  if (proposal.attempt === next) return undefined;
  return { code: "invalid_input", reason: `The next attempt under that key is number ${next}. Send that.` };
}
