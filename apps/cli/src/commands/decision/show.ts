import { explainDecision } from "@quorate/sdk";
import { openAgent } from "../../home/open.ts";
import { type DecisionOptions, resolveDecision } from "../../input/decision.ts";
import { reportDecision } from "../../output/decision.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], DecisionOptions>,
): Promise<void> {
  const opened = await openAgent(context, name);
  const { connection, nodes } = opened;
  const report = await explainDecision(connection, nodes, await resolveDecision(opened, options));
  await reportDecision(context.output, connection, report);
}
