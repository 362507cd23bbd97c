import { openAgent } from "@quorate/home/open";
import { invalidInput } from "@quorate/protocol";
import { ask } from "@quorate/sdk";
import { knownOf } from "@quorate/sdk/internal";
import { awaitFollowUps } from "../agents/follow-ups.ts";
import { describeFollowUp, followUpJson } from "../output/follow-ups.ts";
import { describeAnswer } from "../output/interaction.ts";
import { describeReceipts } from "../output/receipts.ts";
import { noteSending, waitForAgent } from "../output/waiting.ts";
import type { Context, Input } from "./command.ts";

export async function run(
  context: Context,
  { args: [name, words], options }: Input<[string, string[]], { session?: string }>,
): Promise<void> {
  const text = words.join(" ");
  if (!text.trim()) throw invalidInput("The question is empty. Write it after the agent's name.");
  const { home, connection, agent, nodes } = await openAgent(context, name);
  const { agentId } = agent;
  noteSending(context, "request", { agentId });
  const interaction = await waitForAgent(context, agent, (sending) =>
    ask(connection, nodes, { agentId, text, session: options.session, ...sending }),
  );
  context.note?.(knownOf(interaction));
  const followUps = await awaitFollowUps(home, interaction);
  await home.settle();

  const { seq, hash, response, sources, memory, txHash, record, votes } = interaction;
  const then = await Promise.all(followUps.map((followUp) => describeFollowUp(home, followUp)));
  context.output.result(
    {
      seq,
      hash,
      response,
      sources,
      memory,
      executor: record.header.executor,
      votes,
      txHashes: [txHash],
      followUps: followUps.map(followUpJson),
    },
    [...describeAnswer(interaction), ...(await describeReceipts(connection, [txHash])), ...then.flat()],
  );
}
