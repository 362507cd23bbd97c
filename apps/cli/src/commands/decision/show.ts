import type { DecisionOptions } from "../../input/decision.ts";
import { lookUpDecision } from "../../operations/decisions.ts";
import { reportShown } from "../../output/decision.ts";
import { reportPending } from "../../output/undecided.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], DecisionOptions>,
): Promise<void> {
  const found = await lookUpDecision(context, name, options);
  if ("pending" in found) reportPending(context.output, found.pending);
  else await reportShown(context.output, found.home, found.decision);
}
