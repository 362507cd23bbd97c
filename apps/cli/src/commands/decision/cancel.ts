import { openAgent } from "@quorate/home/open";
import { invalidInput, QuorateError } from "@quorate/protocol";
import { cancelTransaction, explainDecision, getApprover } from "@quorate/sdk";
import { submit } from "../../agents/owner.ts";
import { whyNotWithdrawn, withdrawAll } from "../../agents/withdrawal.ts";
import { type DecisionOptions, requireOpen, resolveDecision, resolveKey } from "../../input/decision.ts";
import { doubtOf, requireDecision } from "../../input/undecided.ts";
import { noteDecided } from "../../operations/waiting.ts";
import { reportDecision, reportUnsigned, withTerms } from "../../output/decision.ts";
import { reportWithdrawn } from "../../output/undecided.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], DecisionOptions>,
): Promise<void> {
  const opened = await openAgent(context, name);
  const { home, connection, agent, nodes } = opened;
  const { output, unsigned } = context;
  let found = await resolveKey(opened, options);
  if (found.undecided.length > 0) {
    if (unsigned)
      throw invalidInput(
        `The proposal ${JSON.stringify(options.key)} has no verdict, so it is withdrawn with no transaction. Leave out --unsigned.`,
      );
    const proposals = await withdrawAll(opened, found.undecided);
    const standing = proposals.find(({ outcome }) => outcome !== "did-not");
    if (!standing && proposals[0]) return reportWithdrawn(output, proposals[0]);
    // A verdict that landed first may still be cancelled on chain.
    const { attempt } = found.decision ?? {};
    found = await resolveKey(opened, options);
    if (standing && found.decision?.attempt === attempt) throw await whyNotWithdrawn(opened, standing);
  }
  const decision = requireDecision(opened, found);
  if (found.isBlind) {
    throw new QuorateError(
      "unavailable",
      `Attempt ${decision.attempt} is ${decision.status}. ${doubtOf(found)}`,
      {
        outcome: "may-still",
        subject: { agentId: agent.agentId, key: decision.key },
      },
    );
  }
  if (decision.status !== "cancelled") {
    requireOpen(decision, "cancelled");
    // The owner or the approver may cancel.
    const { holder } = await getApprover(connection, agent.agentId);
    const isApprover = nodes.signer.address !== agent.owner && home.signer(holder).address === holder;
    const transactions = [cancelTransaction(connection, decision.decisionId)];
    const outcome = await submit(home, { from: isApprover ? holder : agent.owner, transactions, unsigned });
    if (unsigned) {
      const shown = await withTerms(home, await explainDecision(connection, nodes, decision));
      return reportUnsigned(output, shown, outcome);
    }
    noteDecided(context, { ...decision, status: "cancelled" });
  }
  const report = await explainDecision(connection, nodes, await resolveDecision(opened, options));
  await reportDecision(output, home, report);
}
