// What there is to tell of a decision. Webhooks and Slack go by the same rule.
import { Action, Bound, decisionStatuses, hasAction, hashJson, holds, schema } from "@quorate/protocol";
import type { DecisionState } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { z } from "zod";

const { address, count, hash, positive, timestamp } = schema;

/** One attempt of a decision, as a landed block showed it. All of it is public on the chain. */
export const Seen = z.object({
  agentId: positive,
  decisionId: hash,
  attempt: positive,
  status: z.enum(decisionStatuses),
  hold: z.enum(holds),
  action: Action,
  bounds: z.array(Bound),
  deadline: timestamp,
  /** When the reminder is due, if it is open. */
  remindAt: timestamp.optional(),
  /** The contract's own number for the verdict's block, and the RPC's. */
  decidedAt: count,
  decidedIn: count,
  /** The block of its last change, or the first in which that was seen. */
  changedIn: count,
  /** The last transaction that changed it. */
  txHash: hash,
  confirmedBy: address.optional(),
  awaitsFunder: address.optional(),
});
export type Seen = z.output<typeof Seen>;

/** `id` is the same whenever, and by whichever node, the same thing is noticed. */
export type Notice = { id: Hash; type: "held" | "expiring" | "executed" | "rejected" | "cancelled" };

const DAY_SECONDS = 86_400;

/** A day before the deadline, or half way there if that is later. */
export function reminderTime(decidedTime: number, deadline: number): number {
  return Math.max(deadline - DAY_SECONDS, Math.ceil((decidedTime + deadline) / 2));
}

export function isOpen({ status, action }: Pick<Seen, "status" | "action">): boolean {
  return status === "awaiting-human" || (status === "approved" && hasAction(action));
}

function typesOf({ status, awaitsFunder, remindAt = 0 }: Seen, time: number): Notice["type"][] {
  if (status === "executed" || status === "rejected") return [status];
  if (status === "cancelled" || status === "expired") return ["cancelled"];
  if (status === "approved" && !awaitsFunder) return [];
  return time < remindAt ? ["held"] : ["held", "expiring"];
}

/** All that is true of it at the chain's `time`, whether or not it has been told. */
export function noticesOf(seen: Seen, time: number): Notice[] {
  const { decisionId, attempt, action, bounds } = seen;
  // After a reorg, an attempt's number may stand for other terms.
  return typesOf(seen, time).map((type) => ({
    type,
    id: hashJson("notice", { type, decisionId, attempt, action, bounds }),
  }));
}

/** Whether what was seen is still part of the chain's past, given the decision's state at a block no older. */
export function stillStands(
  seen: Pick<Seen, "attempt" | "status" | "decidedAt">,
  now: Pick<DecisionState, "attempt" | "status" | "decidedAt"> | undefined,
): boolean {
  if (!now || now.attempt < seen.attempt) return false;
  if (now.attempt > seen.attempt) return seen.status !== "executed";
  if (now.decidedAt !== seen.decidedAt) return false;
  if (seen.status === "awaiting-human" || seen.status === "approved") return now.status !== "rejected";
  // An expired decision counts as cancelled once its agent has changed.
  return now.status === seen.status || (seen.status === "expired" && now.status === "cancelled");
}

/** The console's page for an agent, or for one of its decisions. */
export function linkTo(
  consoleUrl: string,
  { agentId, decisionId }: { agentId: number; decisionId?: Hash },
): string {
  const page = `${consoleUrl.replace(/\/+$/, "")}/#/agents/${agentId}`;
  return decisionId ? `${page}/decisions/${decisionId}` : page;
}
