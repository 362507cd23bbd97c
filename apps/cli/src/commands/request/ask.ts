import { openAgent } from "@quorate/home/open";
import { invalidInput } from "@quorate/protocol";
import type { Context, Input } from "../command.ts";
import { type MakeOptions, makeRequest } from "./make.ts";

export async function run(
  context: Context,
  { args: [name, words], options }: Input<[string, string[]], MakeOptions>,
): Promise<void> {
  const text = words.join(" ");
  if (!text.trim()) throw invalidInput("The question is empty. Write it after the agent's name.");
  await makeRequest(context, await openAgent(context, name), options, { text });
}
