import {
  type Agent,
  type Definition,
  decisionIdOf,
  decisionKeyOf,
  type ErrorCode,
  includes,
  isRetryable,
  type Proposal,
  type Request,
  requestTypedData,
} from "@quorate/protocol";
import { type Connection, getDecisionState, isSignedBy } from "@quorate/sdk";
import type { ReadyView, View } from "./views.ts";

/** Why a request will not be answered: the cause, then the fix. */
export type Refusal = { code: ErrorCode; reason: string };

const nameOf = ({ name, agentId }: Agent): string => name || `Agent ${agentId}`;

/** Whether the asker really made this request. */
export function isAuthentic(connection: Connection, request: Request): Promise<boolean> {
  const typedData = requestTypedData(connection.deployment, request);
  return isSignedBy(connection, request.asker, typedData, request.origin.signature);
}

/** Why an agent can take no request at all for now. */
export function whyUnavailable({ agent, status }: View): string | undefined {
  const name = nameOf(agent);
  if (agent.role === "human") return `${name} is a human agent, and no node answers for it. Ask the person.`;
  if (status === "not-served") return `This node does not serve ${name}. Send the request to its committee.`;
  if (status === "no-definition") {
    return `The committee has no definition for ${name}. Its owner can publish one with \`quorate agent update\`.`;
  }
  if (agent.paused) return `${name} is paused. Its owner can run \`quorate agent resume\`.`;
  return undefined;
}

/** What the definition says against a request. */
export function whyForbidden(
  agent: Agent,
  definition: Pick<Definition, "askers" | "proposers" | "tools">,
  { asker, proposal }: Pick<Request, "asker" | "proposal">,
): string | undefined {
  const list = proposal ? "proposers" : "askers";
  if (!includes(definition[list], asker)) {
    return `${asker} is not among the ${list} of ${nameOf(agent)}. Its owner can add it to \`${list}\`.`;
  }
  if (proposal && !definition.tools.includes("decision")) {
    return `${nameOf(agent)} takes no proposals. Its owner can add \`decision\` to its tools.`;
  }
  return undefined;
}

/** What stands against a request that is authentic and not yet in history. */
export async function refusalOf(
  connection: Connection,
  view: ReadyView,
  request: Request,
): Promise<Refusal | undefined> {
  const forbidden = whyForbidden(view.agent, view.definition, request);
  if (forbidden) return { code: "forbidden", reason: forbidden };
  if (request.expectedHead !== undefined && request.expectedHead !== view.history.head) {
    const reason = "The agent's history has moved from the expected head. Read it and ask again.";
    return { code: "conflict", reason };
  }
  return request.proposal && refusalOfAttempt(connection, view, request, request.proposal);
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
