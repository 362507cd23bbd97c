import { Listing, Reading, type ToolCall, type Usage } from "@quorate/protocol";
import { count } from "./terminal.ts";

/**
 * What a call did. A `read` or a `simulation` changes nothing, and only a `verdict` can lead to an action.
 * A `session` may have changed a site.
 */
export type Effect = "read" | "simulation" | "verdict" | "directive" | "session";

const RESULT_LENGTH = 300;

/** Any other tool only reads: one with side effects is refused. */
const effects = new Map<string, Effect>([
  ["introduce_decision", "simulation"],
  ["reply_decision", "verdict"],
  ["browser", "session"],
  ...["propose", "ask", "remember", "forget", "bind_session"].map((name) => [name, "directive"] as const),
]);

const labels: Record<Effect, [done: string, failed: string]> = {
  read: ["Read data", "Failed to read"],
  simulation: ["Simulated the action", "Failed to simulate"],
  verdict: ["Rejected the action", "Failed to decide"],
  directive: ["Gave a directive", "Failed to give a directive"],
  session: ["Used the browser", "Failed in the browser"],
};

export function effectOf({ name }: ToolCall): Effect {
  return effects.get(name) ?? "read";
}

function labelOf(call: ToolCall): string {
  const effect = effectOf(call);
  const [done, failed] = labels[effect];
  if (!call.observation.ok) return failed;
  return effect === "verdict" && Object(call.input).approval === true ? "Approved the action" : done;
}

function resultOf({ observation, grants }: ToolCall): string {
  if (!observation.ok) return `${observation.error}: ${observation.message}`;
  const read = grants && Reading.or(Listing).safeParse(observation.output).data;
  if (!read) return JSON.stringify(observation.output);
  const content = "text" in read ? JSON.stringify(read.text) : count(read.message_ids.length, "message");
  return `${read.source_id} at ${read.observed_at}, under grant ${grants} for ${JSON.stringify(read.permission_scope)}: ${content}`;
}

/** One line of a trace, which starts with what the call did. */
export function describeCall(call: ToolCall): string {
  const result = resultOf(call);
  const cut = result.length > RESULT_LENGTH ? `${result.slice(0, RESULT_LENGTH)}…` : result;
  return `${labelOf(call)}: ${call.name}(${JSON.stringify(call.input)}) → ${cut}`;
}

export function describeUsage({ inputTokens, outputTokens, steps, droppedMemories }: Usage): string {
  const used = `The model read ${count(inputTokens, "token")} and wrote ${outputTokens}, in ${count(steps, "step")}.`;
  return droppedMemories > 0 ? `${used} ${count(droppedMemories, "item")} of memory did not fit.` : used;
}
