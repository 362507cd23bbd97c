import { openAgent } from "@quorate/home/open";
import { explainDecision } from "@quorate/sdk";
import { type DecisionOptions, resolveKey } from "../../input/decision.ts";
import { doubtOf, requireDecision } from "../../input/undecided.ts";
import { reportDecision } from "../../output/decision.ts";
import { reportPending } from "../../output/undecided.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], DecisionOptions>,
): Promise<void> {
  const opened = await openAgent(context, name);
  const { home, connection, nodes } = opened;
  const found = await resolveKey(opened, options);
  const pending = found.undecided.find(({ isPending }) => isPending);
  if (pending) return reportPending(context.output, pending);
  const report = await explainDecision(connection, nodes, requireDecision(opened, found));
  const doubt = doubtOf(found);
  const unsure = doubt && { blocked: doubt, outcome: "may-still" };
  await reportDecision(context.output, home, { ...report, ...unsure });
}
