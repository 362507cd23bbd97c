import { openHome } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { getTips } from "@quorate/sdk";
import { formatCoin } from "@quorate/sdk/internal";
import { table } from "../../output/table.ts";
import type { Context, Input } from "../command.ts";

export async function run(context: Context, { args: [typed] }: Input<[string | undefined]>): Promise<void> {
  const home = await openHome(context);
  const named = typed ?? context.as;
  const executors = named === undefined ? home.config.executors : [await resolveSigner(home, named)];
  const rows = await Promise.all(
    executors.map(async (executor) => ({ executor, amount: await getTips(home.connection, executor) })),
  );
  context.output.result(
    rows,
    table(rows.map(({ executor, amount }) => [executor, formatCoin(home.connection, amount)])),
  );
}
