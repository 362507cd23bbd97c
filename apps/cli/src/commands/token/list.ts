import { openHome } from "@quorate/home/open";
import { getToken } from "@quorate/sdk";
import { table } from "../../output/table.ts";
import type { Context } from "../command.ts";

export async function run(context: Context): Promise<void> {
  const { connection, config } = await openHome(context);
  const tokens = await Promise.all(
    Object.entries(config.tokens).map(async ([symbol, address]) => {
      const { decimals = null } = await getToken(connection, address);
      return { symbol, address, decimals };
    }),
  );
  const rows = tokens.map((it) => [it.symbol, it.address, String(it.decimals ?? "no token on this chain")]);
  context.output.result(
    tokens,
    tokens.length > 0
      ? table([["SYMBOL", "ADDRESS", "DECIMALS"], ...rows])
      : ["The home names no tokens yet. Add one: quorate token add SYMBOL ADDRESS"],
  );
}
