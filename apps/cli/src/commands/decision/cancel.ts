import { cancelTransaction, explainDecision, getApprover } from "@quorate/sdk";
import { submit } from "../../agents/owner.ts";
import { openAgent } from "../../home/open.ts";
import { type DecisionOptions, requireOpen, resolveDecision } from "../../input/decision.ts";
import { reportDecision, reportUnsigned } from "../../output/decision.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], DecisionOptions>,
): Promise<void> {
  const opened = await openAgent(context, name);
  const { home, connection, agent, nodes } = opened;
  const { output, unsigned } = context;
  const decision = await resolveDecision(opened, options);
  if (decision.status !== "cancelled") {
    requireOpen(decision, "cancelled");
    // The owner or the approver may cancel.
    const { holder } = await getApprover(connection, agent.agentId);
    const isApprover = nodes.signer.address !== agent.owner && home.signer(holder).address === holder;
    const transactions = [cancelTransaction(connection, decision.decisionId)];
    const outcome = await submit(home, { from: isApprover ? holder : agent.owner, transactions, unsigned });
    if (unsigned) return reportUnsigned(output, await explainDecision(connection, nodes, decision), outcome);
  }
  const report = await explainDecision(connection, nodes, await resolveDecision(opened, options));
  await reportDecision(output, connection, report);
}
