import { openAgent, reach } from "@quorate/home/open";
import { QuorateError } from "@quorate/protocol";
import { confirmDecision, confirmTransaction, explainDecision, getApprover } from "@quorate/sdk";
import { submit } from "../../agents/owner.ts";
import { type DecisionOptions, requireOpen, resolveDecision } from "../../input/decision.ts";
import { reportDecision, reportUnsigned } from "../../output/decision.ts";
import { noteDecided, noteSending } from "../../output/waiting.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], DecisionOptions>,
): Promise<void> {
  const opened = await openAgent(context, name);
  const { home, connection, agent, nodes } = opened;
  const { output, unsigned } = context;
  const decision = await resolveDecision(opened, options);
  const report = await explainDecision(connection, nodes, decision);
  // Whoever lost the first answer gets it again.
  if (decision.status === "executed")
    return reportDecision(output, connection, { ...report, repeated: true });
  requireOpen(decision, "confirmed");

  const { holder } = await getApprover(connection, agent.agentId);
  if (unsigned) {
    const transactions = [confirmTransaction(connection, { ...decision, signature: "0x" })];
    return reportUnsigned(output, report, await submit(home, { from: holder, transactions, unsigned }));
  }
  const signer = home.signer(holder);
  if (signer.address !== holder) {
    throw new QuorateError(
      "forbidden",
      `The approver of ${agent.name} is ${holder}, not ${signer.address}. Pick its key with --as, or print the transaction with --unsigned.`,
    );
  }
  noteSending(context, "confirmation", { agentId: agent.agentId, key: decision.key });
  const confirmed = await confirmDecision(connection, reach(home, agent, signer).nodes, decision);
  if (!confirmed.outcome) noteDecided(context, { ...confirmed, key: decision.key });
  await home.settle();
  // The approver need not be a reader, so the reasons come from the first look.
  const { key, reason, simulation, seq } = report;
  await reportDecision(output, connection, { key, reason, simulation, seq, ...confirmed });
}
