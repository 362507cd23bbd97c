import { type Refusal, refusalOf, type View, whyUnavailable } from "@quorate/jobs";
import type { Node } from "../node.ts";
import { type Ending, type Pending, votesOf } from "../pool/pending.ts";

async function end(node: Node, { id, request }: Pending, ending: Ending): Promise<void> {
  await node.pool.end(id, ending);
  node.bells.endings.ring();
  const reason = "reason" in ending ? ending.reason : undefined;
  node.log.info({ agentId: request.agentId, requestId: id, reason }, `a request was ${ending.status}`);
}

export function refuse(node: Node, pending: Pending, refusal: Refusal): Promise<void> {
  return end(node, pending, { status: "refused", votes: votesOf(pending), ...refusal });
}

/** Ends a request that `view` shows to be committed, expired or impossible. */
export async function settle(node: Node, view: View, pending: Pending): Promise<void> {
  const { id, request } = pending;
  if (await node.replica.answerTo(request.agentId, id)) {
    return end(node, pending, { status: "committed", votes: votesOf(pending) });
  }
  // An interaction whose body has not arrived may be this very request's.
  const isBlind = view.status === "ready" && view.missing !== undefined;
  if (view.landed.number < pending.admittedAt || isBlind) return;

  if (view.landed.timestamp > request.deadline) {
    return end(node, pending, { status: "expired", votes: votesOf(pending) });
  }
  if (view.status === "not-served") {
    return refuse(node, pending, { code: "agent_unavailable", reason: whyUnavailable(view) ?? view.status });
  }
  // A pause refuses nothing that was admitted: a certificate for it could still land after a resume.
  const refusal = view.status === "ready" && (await refusalOf(node.connection, view, request));
  if (refusal) return refuse(node, pending, refusal);
}
