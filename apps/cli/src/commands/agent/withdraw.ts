import { formatSum } from "@quorate/forms/asset";
import { resolveHeldSum } from "@quorate/forms/funds";
import { resolvePayeeOf } from "@quorate/forms/payee";
import { openAgent } from "@quorate/home/open";
import { withdrawTransactions } from "@quorate/sdk";
import { submit } from "../../agents/owner.ts";
import { reportChange } from "../../output/agent.ts";
import type { Context, Input } from "../command.ts";

type Options = { send?: string; to?: string };

export async function run(
  context: Context,
  { args: [name, words], options }: Input<[string, string[]], Options>,
): Promise<void> {
  const opened = await openAgent(context, name);
  const { home, connection, agent } = opened;
  const to = options.to === undefined ? agent.owner : await resolvePayeeOf(opened, options.to);
  const { asset, amount } = await resolveHeldSum(
    home,
    { words, send: options.send, holder: agent.account },
    { orBaseUnits: true },
  );
  const transactions = await withdrawTransactions(connection, {
    agentId: agent.agentId,
    asset: asset.address,
    amount,
    to,
  });
  const { unsigned, note } = context;
  const outcome = await submit(home, { from: agent.owner, transactions, unsigned, note });
  const done = `Withdrew ${formatSum(amount, asset)} from ${agent.name} to ${to}.`;
  reportChange(context.output, { agent, outcome, done });
}
