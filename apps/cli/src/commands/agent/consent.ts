import { openAgent } from "@quorate/home/open";
import { invalidInput } from "@quorate/protocol";
import { getAgent, giveConsentTransaction, withdrawConsentTransaction } from "@quorate/sdk";
import { reviewCancellations } from "../../agents/cancellations.ts";
import { submit } from "../../agents/owner.ts";
import { reportChange } from "../../output/agent.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  {
    args: [name],
    options: { withdraw = false, yes },
  }: Input<[string], { withdraw?: boolean; yes?: boolean }>,
): Promise<void> {
  const opened = await openAgent(context, name);
  const { home, connection, agent: clone } = opened;
  if (clone.role !== "clone") throw invalidInput(`${clone.name} has the role ${clone.role}. Name a clone.`);
  const human = await getAgent(connection, clone.speaksFor);
  const transaction = withdraw
    ? withdrawConsentTransaction(connection, clone.agentId)
    : giveConsentTransaction(connection, clone);
  const isSo = withdraw === (clone.consentLapsed ?? false);
  const cancelled = withdraw && !isSo ? await reviewCancellations(context, opened, { yes }) : [];
  const outcome = await submit(home, {
    from: human.owner,
    transactions: isSo ? [] : [transaction],
    unsigned: context.unsigned,
  });
  const agent = await getAgent(connection, clone.agentId);
  const done = agent.consentLapsed
    ? `${agent.name} no longer speaks for ${human.name}.`
    : `${agent.name}, held by ${agent.owner}, speaks for ${human.name}.`;
  reportChange(context.output, { agent, outcome, done, cancelled });
}
