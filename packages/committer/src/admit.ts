import { isAuthentic, refusalOf, type View, whyUnavailable } from "@quorate/jobs";
import { MAX_DEADLINE_SECONDS, QuorateError, type Request, requestIdOf } from "@quorate/protocol";
import { getChainRequest } from "@quorate/sdk";
import { timeAfter } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { blocksAfter, type Node } from "./node.ts";

/** Durably pools a request, or throws why not. One that was admitted before is admitted again, to no effect. */
export async function admit(
  node: Node,
  request: Request,
  { after, isVouchedFor = false }: { after?: number | undefined; isVouchedFor?: boolean } = {},
): Promise<Hash> {
  const { connection, pool, replica } = node;
  const { agentId, asker, origin } = request;
  const requestId = requestIdOf(connection.deployment, request);
  if (pool.get(requestId) || (await pool.endingOf(requestId))) return requestId;

  if (!(await isAuthentic(connection, request))) {
    throw new QuorateError(
      "unauthenticated",
      origin.kind === "signed"
        ? `The request was not signed by ${asker}. Sign it with that key, for this deployment.`
        : "This node's chain does not show what made the request. Try again once that has landed.",
    );
  }
  const view = await node.views.at(
    agentId,
    await blocksAfter(node, Math.max(after ?? 0, request.seenBlock ?? 0)),
  );
  if (await replica.answerTo(agentId, requestId)) return requestId;

  if (origin.kind === "chain") await requirePending(node, view, origin.id);
  else await requireAdmissible(node, view, request);
  await node.quota.admit(view, { id: requestId, request, isVouchedFor }, async () => {
    await replica.holding(request.grants ?? [], () => pool.add(requestId, request, view.landed.number));
    node.wake(agentId);
  });
  return requestId;
}

/** One made on chain is pooled whatever stands against it, since even its refusal needs a commit. */
async function requirePending({ connection }: Node, view: View, id: number): Promise<void> {
  if (view.status === "not-served")
    throw new QuorateError("agent_unavailable", whyUnavailable(view) ?? view.status);
  const outcome = (await getChainRequest(connection, id, { blockHash: view.landed.hash }))?.outcome;
  if (outcome === "pending") return;
  if (outcome === undefined)
    throw new QuorateError("unavailable", "The request has not landed yet. Try again.");
  throw new QuorateError(
    outcome === "expired" ? "expired" : "refused",
    `Request ${id} is ${outcome} on chain.`,
  );
}

export async function requireAdmissible({ connection }: Node, view: View, request: Request): Promise<void> {
  const unavailable = whyUnavailable(view);
  if (unavailable !== undefined || view.status !== "ready") {
    throw new QuorateError("agent_unavailable", unavailable ?? view.status);
  }
  if (view.missing !== undefined) {
    throw new QuorateError(
      "agent_unavailable",
      `No member has supplied interaction ${view.missing}. Start the others or import it, or if it is lost raise \`memoryFrom\` past it.`,
    );
  }
  const { deadline, origin } = request;
  if (deadline < view.landed.timestamp) {
    throw new QuorateError("expired", "The request's deadline has passed. Send it with a later one.");
  }
  // A follow-up's deadline is later than that of its parent, which may have been made on chain.
  if (deadline > timeAfter(view.latest) + MAX_DEADLINE_SECONDS * (origin.kind === "signed" ? 1 : 31)) {
    throw new QuorateError("invalid_input", "The request's deadline is too far away. Send one within a day.");
  }
  const refusal = await refusalOf(connection, view, request);
  if (refusal) throw new QuorateError(refusal.code, refusal.reason);
}
