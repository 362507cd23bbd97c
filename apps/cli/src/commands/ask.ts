import { askAgent } from "../operations/ask.ts";
import { answerJson, describeFollowUp } from "../output/follow-ups.ts";
import { describeAnswer } from "../output/interaction.ts";
import { describeReceipts } from "../output/receipts.ts";
import type { Context, Input } from "./command.ts";

export async function run(
  context: Context,
  { args: [name, words], options }: Input<[string, string[]], { session?: string }>,
): Promise<void> {
  const answered = await askAgent(context, name, { text: words.join(" "), session: options.session });
  const { home, interaction, followUps } = answered;
  const receipts = await describeReceipts(home.connection, [interaction.txHash]);
  const then = await Promise.all(followUps.map((followUp) => describeFollowUp(home, followUp)));
  context.output.result(answerJson(answered), [...describeAnswer(interaction), ...receipts, ...then.flat()]);
}
