import type { LanguageModelV4Content, LanguageModelV4GenerateResult } from "@ai-sdk/provider";
import type { Step } from "../model/model.ts";

/** How servers say that the model itself stopped, and how gateways say nothing. Any other word may mean a cut. */
const ENDINGS = new Set([
  ...["stop", "stop_sequence", "end", "end_turn", "pause_turn", "eos", "eos_token"],
  ...["complete", "completed", "done", "finished", "normal"],
  ...["tool_calls", "tool_call", "tool_use", "function_call"],
  ...["", "null", "none", "unknown"],
]);

/** Blocks of thought that open a reply. The last may never have been closed. */
const THOUGHTS = /^(\s*<(think|thinking|thought)>.*?(<\/\2>|$))+/is;
/** Some chat templates write the opening tag themselves, so the reply has only the closing one, at a line's end. */
const OPENED_THOUGHT = /^(?!.*<think>).*?<\/think>[ \t]*(\r?\n|$)/s;

export function stepOf({ content, finishReason, usage }: LanguageModelV4GenerateResult): Step {
  const { unified, raw } = finishReason;
  const ending = (raw ?? "").trim().toLowerCase().replaceAll("-", "_");
  return {
    content: content.map(withoutThoughts),
    isWhole: unified !== "content-filter" && ENDINGS.has(ending),
    inputTokens: usage.inputTokens.total,
    outputTokens: usage.outputTokens.total,
  };
}

function withoutThoughts(part: LanguageModelV4Content): LanguageModelV4Content {
  if (part.type !== "text") return part;
  return { ...part, text: part.text.replace(THOUGHTS.test(part.text) ? THOUGHTS : OPENED_THOUGHT, "") };
}
