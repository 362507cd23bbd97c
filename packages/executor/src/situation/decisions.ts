import type { PastVerdict } from "@quorate/memory";
import {
  type Action,
  type DecisionStatus,
  decisionIdOf,
  hasAction,
  type Pin,
  QuorateError,
} from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { type DecisionState, getDecisionState } from "@quorate/sdk/internal";

/** One attempt at a decision, and where it stood at the pin. */
export type PastDecision = {
  /** The interaction that gave the verdict. */
  seq: number;
  time: number;
  /** Left out where this request may not be told of it. */
  key?: string;
  attempt: number;
  action: Action;
  /** The decision's status, which is that of its latest attempt. */
  status: DecisionStatus;
  latestAttempt: number;
};

/** How many verdicts back an open decision is looked for. */
export const SEARCHED = 64;
const MAX_OPEN = 10;
const MAX_RECENT = 5;

/** The open decisions, the most recent others and those in `remembered`, oldest first. */
export async function readDecisions(
  connection: Connection,
  { agentId, epoch, pin }: { agentId: number; epoch: number; pin: Pin },
  { verdicts, remembered }: { verdicts: readonly PastVerdict[]; remembered: ReadonlySet<number> },
): Promise<PastDecision[]> {
  const recent = new Set(verdicts.slice(-MAX_RECENT).map(({ seq }) => seq));
  const isWanted = ({ seq }: { seq: number }): boolean => recent.has(seq) || remembered.has(seq);
  const mayBeOpen = (past: PastVerdict): boolean =>
    past.verdict.approved && past.epoch === epoch && past.verdict.deadline >= pin.timestamp;

  const decisions = await Promise.all(
    verdicts
      .filter((past) => isWanted(past) || mayBeOpen(past))
      .map(async (past) => {
        const decisionId = decisionIdOf(agentId, past.verdict.key);
        return decisionOf(past, await getDecisionState(connection, decisionId, { blockHash: pin.hash }));
      }),
  );
  const open = new Set(decisions.filter(isOpen).slice(-MAX_OPEN));
  return decisions.filter((decision) => isWanted(decision) || open.has(decision));
}

function decisionOf(
  { seq, time, key, verdict }: PastVerdict,
  state: DecisionState | undefined,
): PastDecision {
  if (!state) {
    throw new QuorateError("unavailable", `The RPC lacks the decision of interaction ${seq}. Try again.`);
  }
  const { attempt, action } = verdict;
  return {
    seq,
    time,
    ...(key && { key }),
    attempt,
    action,
    status: state.status,
    latestAttempt: state.attempt,
  };
}

function isOpen({ status, action, attempt, latestAttempt }: PastDecision): boolean {
  return (
    attempt === latestAttempt && (status === "awaiting-human" || (status === "approved" && hasAction(action)))
  );
}

const outcomes: Record<DecisionStatus, string> = {
  rejected: "rejected",
  "awaiting-human": "waiting for the approver, not executed",
  approved: "approved, not executed yet",
  executed: "executed",
  cancelled: "cancelled, never executed",
  expired: "expired, never executed",
};

/** How a proposal ended, in a few words. An approval alone does not say whether anything moved. */
export function describeOutcome({ status, action, attempt, latestAttempt }: PastDecision): string {
  if (attempt !== latestAttempt) return `not executed, and attempt ${latestAttempt} is ${outcomes[status]}`;
  return status === "approved" && !hasAction(action) ? "approved" : outcomes[status];
}
