import { type ProposeOptions, proposeAction } from "../operations/decisions.ts";
import { payFrom } from "../operations/runs.ts";
import { reportShown } from "../output/decision.ts";
import { reportRun } from "../output/run.ts";
import type { Context, Input } from "./command.ts";

export async function run(
  context: Context,
  { args: [name, args], options }: Input<[string, string[]], ProposeOptions & { from?: string }>,
): Promise<void> {
  const { from } = options;
  if (from !== undefined)
    return reportRun(context.output, await payFrom(context, name, { ...options, from }, args));
  const { home, decision } = await proposeAction(context, name, options, args);
  await reportShown(context.output, home, decision);
}
