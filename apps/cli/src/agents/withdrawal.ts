import type { OpenAgent } from "@quorate/home/open";
import { QuorateError } from "@quorate/protocol";
import { getCommittee, type UndecidedProposal, withdrawRequest } from "@quorate/sdk";
import { describeTime, howToFind } from "@quorate/sdk/internal";

/** Withdraws each proposal that may still happen, and gives them all as they then stand. */
export function withdrawAll(
  { connection, nodes }: OpenAgent,
  proposals: readonly UndecidedProposal[],
): Promise<UndecidedProposal[]> {
  return Promise.all(
    proposals.map(async (it) =>
      it.outcome === "may-still" ? { ...it, ...(await withdrawRequest(connection, nodes, it.request)) } : it,
    ),
  );
}

/** Why a withdrawal has not made sure that the proposal never happens. */
export async function whyNotWithdrawn(
  { connection, agent, nodes }: OpenAgent,
  { request, requestId, outcome, refusedBy, signedUntil }: UndecidedProposal,
): Promise<QuorateError> {
  const { members, threshold } = await getCommittee(connection, agent.committeeId);
  const subject = { agentId: agent.agentId, requestId, key: request.proposal.key };
  const name = JSON.stringify(subject.key);
  const told = { outcome, subject };
  if (outcome === "happened") {
    return new QuorateError(
      "already_decided",
      `It is too late to withdraw ${name}, whose verdict has landed. See ${howToFind(subject)}.`,
      told,
    );
  }
  const caller = nodes.signer.address;
  if (refusedBy < threshold && caller !== agent.owner && caller !== request.asker) {
    const message = `Only its proposer, ${request.asker}, or the owner can withdraw ${name}, so it may still happen. Pick that key with --as.`;
    return new QuorateError("forbidden", message, told);
  }
  if (refusedBy >= threshold && signedUntil !== undefined) {
    const message = `It is too late to be sure of withdrawing ${name}: the committee has signed it, so it may still happen until ${describeTime(signedUntil)}. It will not be signed again. To stop it, pause the agent until then: quorate agent pause ${agent.agentId}`;
    return new QuorateError("conflict", message, told);
  }
  const message = `Only ${refusedBy} of ${members.length} members have withdrawn ${name}, so it may still happen until ${describeTime(request.deadline)}. Repeat this when the others are running.`;
  return new QuorateError("unavailable", message, told);
}
