import { parseKey } from "@quorate/forms/key";
import { openAgent } from "@quorate/home/open";
import { type ActionOptions, parseTolerance, resolveAction } from "../../input/action.ts";
import type { Context, Input } from "../command.ts";
import { type MakeOptions, makeRequest } from "./make.ts";

type Options = MakeOptions & ActionOptions & { key?: string; tolerance?: string };

export async function run(
  context: Context,
  { args: [name, args], options }: Input<[string, string[]], Options>,
): Promise<void> {
  const key = parseKey(options.key);
  const toleranceBps = parseTolerance(options.tolerance);
  const opened = await openAgent(context, name);
  const action = await resolveAction(opened, options, args);
  await makeRequest(context, opened, options, { text: options.text ?? "", key, action, toleranceBps });
}
