import type { UndecidedProposal } from "@quorate/sdk";
import { describeTime } from "@quorate/sdk/internal";
import type { Output } from "./terminal.ts";

/** A decision's fields, so far as a proposal with no verdict has them. */
function jsonOf({ request, requestId, outcome, wait, cause, signedUntil }: UndecidedProposal): object {
  const { agentId, asker, deadline, proposal } = request;
  const { key, attempt, action } = proposal;
  const absent = { decisionId: null, reason: null, simulation: null, repeated: false, txHashes: [] };
  return {
    ...absent,
    agentId,
    key,
    attempt,
    action,
    requestId,
    proposer: asker,
    deadline,
    outcome,
    wait,
    cause,
    signedUntil,
  };
}

function headingOf({ request: { proposal } }: UndecidedProposal, status: string): string {
  return `Proposal ${JSON.stringify(proposal.key)}${proposal.attempt > 1 ? `, attempt ${proposal.attempt}` : ""}: ${status}`;
}

export function pendingJson(pending: UndecidedProposal): object {
  return { ...jsonOf(pending), status: "pending" };
}

export function reportPending(output: Output, pending: UndecidedProposal): void {
  const { request, wait, cause, signedUntil } = pending;
  const until = describeTime(wait === "withdrawn" ? (signedUntil ?? request.deadline) : request.deadline);
  const fix =
    signedUntil === undefined
      ? "`quorate decision cancel` withdraws it."
      : `It is signed, so to stop it, cancel it and keep the agent paused until ${describeTime(signedUntil)}.`;
  output.result(pendingJson(pending), [
    headingOf(pending, "pending"),
    ...(cause ? [cause] : []),
    `It has no verdict on chain, and may still happen until ${until}. ${fix}`,
  ]);
}

export function reportWithdrawn(output: Output, proposal: UndecidedProposal): void {
  output.result({ ...jsonOf(proposal), status: "cancelled" }, [
    headingOf(proposal, "cancelled"),
    ...(proposal.cause ? [proposal.cause] : []),
    "It had no verdict, and will get none. Its key can be proposed again.",
  ]);
}
