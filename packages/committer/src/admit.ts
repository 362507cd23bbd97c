import { isAuthentic, refusalOf, whyUnavailable } from "@quorate/jobs";
import { MAX_DEADLINE_SECONDS, QuorateError, type Request, requestIdOf } from "@quorate/protocol";
import { timeAfter } from "@quorate/sdk";
import type { Hash } from "viem";
import type { Node } from "./node.ts";

/** Durably pools a request, or throws why not. One that was admitted before is admitted again, to no effect. */
export async function admit(node: Node, request: Request): Promise<Hash> {
  const { connection, pool, replica } = node;
  const { agentId, asker, deadline } = request;
  const requestId = requestIdOf(connection.deployment, request);
  if (pool.get(requestId) || (await pool.endingOf(requestId))) return requestId;

  if (!(await isAuthentic(connection, request))) {
    const message = `The request was not signed by ${asker}. Sign it with that key, for this deployment.`;
    throw new QuorateError("unauthenticated", message);
  }
  const view = await node.views.at(agentId, await node.blocks.refresh());
  if (await replica.answerTo(agentId, requestId)) return requestId;

  const unavailable = whyUnavailable(view);
  if (unavailable !== undefined || view.status !== "ready") {
    throw new QuorateError("agent_unavailable", unavailable ?? view.status);
  }
  if (view.missing !== undefined) {
    throw new QuorateError(
      "agent_unavailable",
      `No member has supplied interaction ${view.missing}. Start the others, or if it is lost raise \`memoryFrom\` past it.`,
    );
  }
  if (deadline < view.landed.timestamp) {
    throw new QuorateError("expired", "The request's deadline has passed. Send it with a later one.");
  }
  if (deadline > timeAfter(view.latest) + MAX_DEADLINE_SECONDS) {
    throw new QuorateError("invalid_input", "The request's deadline is over a day away. Send a sooner one.");
  }
  const refusal = await refusalOf(connection, view, request);
  if (refusal) throw new QuorateError(refusal.code, refusal.reason);

  await pool.add(requestId, request, view.landed.number);
  node.wake(agentId);
  return requestId;
}
