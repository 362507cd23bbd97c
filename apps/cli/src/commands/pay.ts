import { type PayOptions, payFile } from "../operations/runs.ts";
import { reportRun } from "../output/run.ts";
import type { Context, Input } from "./command.ts";

export async function run(
  context: Context,
  { args: [name, file], options }: Input<[string, string], PayOptions & { asset?: string }>,
): Promise<void> {
  await reportRun(context.output, await payFile(context, name, file, options));
}
