import { quote } from "@quorate/home/parse/typed";
import { invalidInput } from "@quorate/protocol";
import { run as ask } from "./ask.ts";
import type { Context, Input } from "./command.ts";

export function run(
  context: Context,
  { args: [name, typed], options }: Input<[string, string], { session?: string }>,
): Promise<void> {
  const url = URL.parse(typed);
  if (url?.protocol !== "https:")
    throw invalidInput(`${quote(typed)} is not an https URL. Write it like https://api.example.com/price.`);
  return ask(context, { args: [name, [`Buy <${url.href}>`]], options });
}
