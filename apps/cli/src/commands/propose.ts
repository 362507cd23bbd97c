import { type ProposeOptions, proposeAction } from "../operations/decisions.ts";
import { reportShown } from "../output/decision.ts";
import type { Context, Input } from "./command.ts";

export async function run(
  context: Context,
  { args: [name, args], options }: Input<[string, string[]], ProposeOptions>,
): Promise<void> {
  const { home, decision } = await proposeAction(context, name, options, args);
  await reportShown(context.output, home, decision);
}
