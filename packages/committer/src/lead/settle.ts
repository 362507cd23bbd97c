import { type Refusal, refusalOf, type View, whyUnavailable } from "@quorate/jobs";
import { getChainRequest } from "@quorate/sdk";
import type { Node } from "../node.ts";
import { comparedVotesOf, type Ending, type Pending, votesOf } from "../pool/pending.ts";

async function end(node: Node, pending: Pending, ending: Ending): Promise<void> {
  await node.pool.end(pending.id, ending);
  tellEnded(node, pending, ending);
}

export function tellEnded(
  node: Node,
  { id, request }: Pick<Pending, "id" | "request">,
  ending: Ending,
): void {
  node.notifiers.endings.notify();
  node.onEnded?.(ending.status);
  const reason = "reason" in ending ? ending.reason : undefined;
  node.log.info({ agentId: request.agentId, requestId: id, reason }, `a request was ${ending.status}`);
}

function endRefused(node: Node, pending: Pending, refusal: Refusal): Promise<void> {
  return end(node, pending, { status: "refused", votes: votesOf(pending), ...refusal });
}

/** A request made on chain stays pending until its refusal is committed there, where its asker can see it. */
export async function refuse(node: Node, pending: Pending, refusal: Refusal): Promise<void> {
  if (pending.request.origin.kind === "chain") pending.refusal ??= refusal;
  else await endRefused(node, pending, refusal);
}

const refusedByOthers: Refusal = {
  code: "refused",
  reason: "The committee refused it on chain. Ask another member why.",
};

/** Ends a request that `view` shows to be committed, expired or impossible. */
export async function settle(node: Node, view: View, pending: Pending): Promise<void> {
  const { connection, replica, followUps } = node;
  const { id, request } = pending;
  const answer = await replica.answerTo(request.agentId, id);
  if (answer) {
    if (answer.record) await followUps.note(answer.record);
    await node.quota.charge(view, pending);
    return end(node, pending, { status: "committed", votes: comparedVotesOf(pending) });
  }
  // An interaction whose body has not arrived may be this very request's.
  const isBlind = view.status === "ready" && view.missing !== undefined;
  if (view.landed.number < pending.admittedAt || isBlind) return;

  const { origin, asker, deadline } = request;
  const made =
    origin.kind === "chain" &&
    (await getChainRequest(connection, origin.id, { blockHash: view.landed.hash }));
  // A reorg can take a request off the chain, give its number to another, or bring it back.
  const isThere = made && made.asker === asker && made.deadline === deadline;
  if (isThere && made.outcome === "refused") {
    // A member that was not asked to sign may not have looked for the reason yet.
    const reason =
      pending.refusal ?? (view.status === "ready" && (await refusalOf(connection, view, request)));
    await node.quota.charge(view, pending);
    return endRefused(node, pending, reason || refusedByOthers);
  }
  if (view.landed.timestamp > deadline) {
    // `expired` vouches that it is not in history, which a member that no longer follows that cannot do.
    if (view.status !== "ready" && origin.kind !== "chain") {
      const reason = `The request's deadline has passed. ${whyUnavailable(view)}`;
      return endRefused(node, pending, { code: "expired", reason });
    }
    return end(node, pending, { status: "expired", votes: votesOf(pending) });
  }
  if (origin.kind === "chain" && !(isThere && made.outcome === "pending")) {
    pending.refusal = undefined;
    return;
  }
  if (view.status === "not-served") {
    return endRefused(node, pending, {
      code: "agent_unavailable",
      reason: whyUnavailable(view) ?? view.status,
    });
  }
  // A pause refuses nothing that was admitted: a certificate for it could still land after a resume.
  const refusal = view.status === "ready" && (await refusalOf(connection, view, request));
  // With no tip to give back, a forbidden request is not worth a commit.
  if (refusal && refusal.code === "forbidden" && isThere && made.tip === 0n)
    return endRefused(node, pending, refusal);
  if (refusal) return refuse(node, pending, refusal);
}
