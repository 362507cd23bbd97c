import type { LanguageModelV4Prompt } from "@ai-sdk/provider";
import type { Turn } from "../lobe.ts";
import { describeTool } from "./calls.ts";
import type { Question, Step } from "./model.ts";

/** How a model is offered tools, and how its calls are read. */
export type Dialect = {
  /** What is sent for a conversation. `isLast` says that the run has no step after this one. */
  write(prompt: LanguageModelV4Prompt, isLast: boolean): Pick<Question, "prompt" | "tools" | "schema">;
  read(step: Step): Step;
};

/** For a model that has tool calling of its own. */
export function nativeDialect(turn: Turn): Dialect {
  const tools = turn.tools.map(describeTool);
  return { write: (prompt) => ({ prompt, tools }), read: (step) => step };
}
