import { openAgent } from "@quorate/home/open";
import { getAgentText, setAgentTextTransaction } from "@quorate/sdk";
import { submit } from "../../agents/owner.ts";
import { describeOutcome, outcomeJson } from "../../output/agent.ts";
import { quoted } from "../../output/terminal.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name, key, value] }: Input<[string, string, string | undefined]>,
): Promise<void> {
  const { home, connection, agent } = await openAgent(context, name);
  const { agentId, owner } = agent;
  const transactions =
    value === undefined ? [] : [setAgentTextTransaction(connection, { agentId, key, value })];
  const outcome = await submit(home, { from: owner, transactions, unsigned: context.unsigned });
  const text = await getAgentText(connection, agentId, key);
  context.output.result({ agentId, name: agent.name, key, value: text ?? null, ...outcomeJson(outcome) }, [
    ...(text ? quoted(text) : ["The text record is empty."]),
    ...describeOutcome(outcome),
  ]);
}
