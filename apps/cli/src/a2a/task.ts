// A task in A2A's format.
import { Task as A2ATask } from "@a2a-js/sdk";
import { type ErrorJson, stringify } from "@quorate/protocol";
import type { Interaction, Receipt } from "@quorate/sdk";
import type { FollowUp } from "../agents/follow-ups.ts";
import { WITHHELD } from "../chat/completion.ts";
import type { Task } from "../gateway/tasks.ts";
import { followUpJson } from "../output/follow-ups.ts";

type State = "WORKING" | "INPUT_REQUIRED" | "COMPLETED" | "FAILED" | "REJECTED";

/** `told` gives the follow-ups in words. An answer that has no receipt any more has none here. */
export type Answer = {
  interaction: Interaction;
  receipt: Receipt | undefined;
  followUps?: FollowUp[];
  told?: string;
};

function taskOf({ id, contextId }: Task, state: State, words?: string, rest: object = {}): A2ATask {
  const message = words && {
    messageId: `${id}-${state}`,
    taskId: id,
    contextId,
    role: "ROLE_AGENT",
    parts: [{ text: words }],
  };
  const status = { state: `TASK_STATE_${state}`, ...(message && { message }) };
  return A2ATask.fromJSON(JSON.parse(stringify({ id, contextId, status, ...rest })));
}

export const workingTask = (task: Task): A2ATask => taskOf(task, "WORKING");

/** Only a request that is sure not to happen has failed. */
export function taskAfterError(task: Task, cause: ErrorJson): A2ATask {
  // A cause may quote the node's RPC or its files, which are not for a payer.
  const error: ErrorJson = task.request.payer
    ? { code: cause.code, message: "The node cannot give this task's answer now. Ask for the task again." }
    : cause;
  const ending = error.code === "forbidden" ? "REJECTED" : "FAILED";
  return taskOf(task, error.outcome === "did-not" ? ending : "WORKING", error.message, {
    metadata: { quorate: { error } },
  });
}

function stateAfter(followUp: FollowUp): State {
  if ("error" in followUp) return followUp.error.outcome === "did-not" ? "COMPLETED" : "WORKING";
  const { status, awaitsFunder, blocked } = followUp.decision ?? {};
  if (status === "awaiting-human" || awaitsFunder) return "INPUT_REQUIRED";
  return status === "approved" && blocked ? "WORKING" : "COMPLETED";
}

export function answeredTask(task: Task, { interaction, receipt, followUps = [], told }: Answer): A2ATask {
  const { seq, hash, txHash, sources, response, withheld } = interaction;
  const states = followUps.map(stateAfter);
  const state = (["INPUT_REQUIRED", "WORKING"] as const).find((it) => states.includes(it)) ?? "COMPLETED";
  const artifact = (name: string, part: object): object => ({ artifactId: name, name, parts: [part] });
  return taskOf(task, state, told, {
    artifacts: [
      artifact("answer", { text: withheld ? WITHHELD : response }),
      ...(receipt ? [artifact("receipt", { data: receipt, mediaType: "application/json" })] : []),
    ],
    metadata: { quorate: { seq, hash, sources, txHashes: [txHash], followUps: followUps.map(followUpJson) } },
  });
}
