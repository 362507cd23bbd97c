import { type Directive, invalid, sameJson } from "@quorate/protocol";
import { z } from "zod";
import { Mistake } from "../chain-query/query.ts";
import { compare, failure, type Outcome, success, type Tool, type ToolContext } from "../tool.ts";

/**
 * A tool whose call does nothing now, and leaves a directive for when its interaction has landed.
 * `direct` may depend on the context and the pin alone, since a committer runs it again.
 */
export function directiveTool<Input>(
  tool: Pick<Tool<Input>, "name" | "description" | "input" | "errors"> & {
    direct(context: ToolContext, input: Input): Promise<{ directive: Directive; note: string }>;
  },
): Tool<Input> {
  const { direct, ...contract } = tool;

  async function run(context: ToolContext, input: Input): Promise<Outcome> {
    try {
      if (context.split) {
        throw new Mistake(
          "no_majority",
          "The executors did not agree on what to do. Say so, and ask for the exact details.",
        );
      }
      const { directive, note } = await direct(context, input);
      return { observation: success({ note }), directive };
    } catch (error) {
      if (error instanceof Mistake) return { observation: failure(error.code, error.message) };
      throw error;
    }
  }

  return {
    ...contract,
    errors: [...new Set(["invalid_input", "no_majority", ...contract.errors])],
    output: z.strictObject({ note: z.string() }),
    sideEffects: "directive",
    verification: "rerun",
    run,
    async verify(context, input, claimed) {
      const { observation, directive } = await run(context, input);
      if (!sameJson(claimed.directive, directive))
        return invalid("its directive does not follow from its input");
      return compare(claimed.observation, observation, "it misreports the directive");
    },
  };
}

export function requireFirst(
  { calls }: ToolContext,
  what: string,
  isSame: (earlier: Directive) => boolean,
): void {
  if (!calls.some(({ directive }) => directive && isSame(directive))) return;
  throw new Mistake("already_done", `One answer may ${what} only once. Finish your answer.`);
}
