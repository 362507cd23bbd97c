import { openHome } from "@quorate/home/open";
import { resolvePayee } from "@quorate/home/parse/address";
import { resolveSigner } from "@quorate/home/parse/signer";
import { getTips, withdrawTipsTransaction } from "@quorate/sdk";
import { formatCoin } from "@quorate/sdk/internal";
import { submit } from "../../agents/owner.ts";
import { describeOutcome, outcomeJson } from "../../output/agent.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [typed], options }: Input<[string], { to?: string }>,
): Promise<void> {
  const home = await openHome(context);
  const executor = await resolveSigner(home, typed);
  const to = options.to === undefined ? executor : await resolvePayee(home, options.to);
  const amount = await getTips(home.connection, executor);
  const transactions = amount === 0n ? [] : [withdrawTipsTransaction(home.connection, to)];
  const outcome = await submit(home, { from: executor, transactions, unsigned: context.unsigned });
  const done =
    outcome.sent.length > 0
      ? `Withdrew ${formatCoin(home.connection, amount)} to ${to}.`
      : "Nothing was sent.";
  context.output.result({ executor, to, amount, ...outcomeJson(outcome) }, [
    amount === 0n ? `${executor} has no tips.` : done,
    ...describeOutcome(outcome),
  ]);
}
