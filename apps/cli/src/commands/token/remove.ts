import { findSymbol } from "@quorate/forms/symbol";
import { changeTokens } from "@quorate/home/config";
import { openHome } from "@quorate/home/open";
import { quote } from "@quorate/home/parse/typed";
import { invalidInput } from "@quorate/protocol";
import type { Context, Input } from "../command.ts";

export async function run(context: Context, { args: [typed] }: Input<[string]>): Promise<void> {
  const { folder, config } = await openHome(context);
  const symbol = findSymbol(config.tokens, typed);
  if (symbol === undefined)
    throw invalidInput(`${quote(typed)} names no token in this home. See which do: quorate token list`);
  await changeTokens(folder, ({ [symbol]: _, ...others }) => others);
  const address = config.tokens[symbol];
  context.output.result({ symbol, address }, [`${symbol} no longer names ${address}.`]);
}
