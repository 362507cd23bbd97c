import { openAgent } from "@quorate/home/open";
import { invalid } from "@quorate/home/parse/invalid";
import { getAgent, giveConsentTransaction, withdrawConsentTransaction } from "@quorate/sdk";
import { submit } from "../../agents/owner.ts";
import { reportChange } from "../../output/agent.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options: { withdraw = false } }: Input<[string], { withdraw?: boolean }>,
): Promise<void> {
  const { home, connection, agent: clone } = await openAgent(context, name);
  if (clone.role !== "clone") throw invalid(`${clone.name} has the role ${clone.role}. Name a clone.`);
  const human = await getAgent(connection, clone.speaksFor);
  const transaction = withdraw
    ? withdrawConsentTransaction(connection, clone.agentId)
    : giveConsentTransaction(connection, clone);
  const outcome = await submit(home, {
    from: human.owner,
    transactions: withdraw === (clone.consentLapsed ?? false) ? [] : [transaction],
    unsigned: context.unsigned,
  });
  const agent = await getAgent(connection, clone.agentId);
  const done = agent.consentLapsed
    ? `${agent.name} no longer speaks for ${human.name}.`
    : `${agent.name}, held by ${agent.owner}, speaks for ${human.name}.`;
  reportChange(context.output, { agent, outcome, done });
}
