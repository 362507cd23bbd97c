import { ask } from "@quorate/sdk";
import { openAgent } from "../home/open.ts";
import { invalid } from "../input/invalid.ts";
import { describeAnswer } from "../output/interaction.ts";
import { describeReceipts } from "../output/receipts.ts";
import type { Context, Input } from "./command.ts";

export async function run(
  context: Context,
  { args: [name, words], options }: Input<[string, string[]], { session?: string }>,
): Promise<void> {
  const text = words.join(" ");
  if (!text.trim()) throw invalid("The question is empty. Write it after the agent's name.");
  const { home, connection, agent, nodes } = await openAgent(context, name);
  const interaction = await ask(connection, nodes, {
    agentId: agent.agentId,
    text,
    session: options.session,
  });
  await home.settle();

  const { seq, hash, response, sources, memory, txHash, record, votes } = interaction;
  context.output.result(
    { seq, hash, response, sources, memory, executor: record.header.executor, votes, txHashes: [txHash] },
    [...describeAnswer(interaction), ...(await describeReceipts(connection, [txHash]))],
  );
}
