import {
  Certificate,
  Confirmation,
  Execution,
  hashJson,
  Refund,
  type RelayTrouble,
  SignedTransfer,
  schema,
  transferIdOf,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { z } from "zod";

/** A payer's signed transfer into an agent's account. Only the relayer's own process can offer one. */
const Settlement = z.strictObject({
  kind: z.literal("settle"),
  agentId: schema.positive,
  transfer: SignedTransfer,
});
export type Settlement = z.output<typeof Settlement>;

/** Something to put on chain. Nothing in it is believed until `validate` has checked it against the chain. */
export const Task = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("commit"), certificate: Certificate }),
  z.strictObject({ kind: z.literal("confirm"), confirmation: Confirmation }),
  Execution.extend({ kind: z.literal("execute") }),
  Settlement,
  Refund.extend({ kind: z.literal("refund") }),
]);
export type Task = z.output<typeof Task>;

/** Why a task is not worth gas. */
export type Declined =
  /** The chain has moved past it, or it is not this relayer's to pay for. */
  | { status: "obsolete"; reason: string }
  /** It would revert as the chain stands, and may not later. */
  | { status: "blocked"; reason: string };

/** What came of one try at a task. `waiting` is the relayer's own problem, and no fault of the task. */
export type Outcome =
  | { status: "sent"; hash: Hash }
  | { status: "waiting"; reason: string; trouble?: RelayTrouble | undefined }
  | Declined;

/** Makes one try at a task. It resolves at the broadcast, without waiting for a receipt, and never throws. */
export type Relay = (task: Task) => Promise<Outcome>;

/** It covers the signature, so that a forged copy cannot stand in for the real one. */
export function idOf(task: Task): Hash {
  return hashJson("relay-task", task);
}

export function agentOf(task: Task): number {
  if (task.kind === "commit") return task.certificate.commit.agentId;
  return task.kind === "confirm" ? task.confirmation.agentId : task.agentId;
}

/** What a task would change. Tasks with one subject are rivals, so one at a time is paid for. */
export function subjectOf(task: Task): string {
  if (task.kind === "confirm") return task.confirmation.decisionId;
  if (task.kind === "execute") return task.decisionId;
  if (task.kind === "settle") return transferIdOf(task.transfer);
  if (task.kind === "refund") return `${task.agentId}/refund/${task.nonce}`;
  const { commit, epoch, parent } = task.certificate;
  return `${commit.agentId}/${epoch}/${parent.head}`;
}
