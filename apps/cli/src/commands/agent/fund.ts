import { fundTransaction, resolveHeldSum } from "@quorate/forms/funds";
import { openAgent } from "@quorate/home/open";
import { submit } from "../../agents/owner.ts";
import { reportChange } from "../../output/agent.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name, words], options }: Input<[string, string[]], { send?: string }>,
): Promise<void> {
  const { home, agent } = await openAgent(context, name);
  const { unsigned, note } = context;
  const from = unsigned && context.as === undefined ? agent.owner : home.signer(agent.owner).address;
  const sum = await resolveHeldSum(home, { words, send: options.send, holder: from });
  const outcome = await submit(home, { from, transactions: [fundTransaction(sum, agent)], unsigned, note });
  reportChange(context.output, { agent, outcome, done: `Funded ${agent.name}.` });
}
