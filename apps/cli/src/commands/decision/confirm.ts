import { openAgent, reach } from "@quorate/home/open";
import { QuorateError } from "@quorate/protocol";
import { confirmDecision, confirmTransaction, explainDecision, getApprover, getTerms } from "@quorate/sdk";
import { submit } from "../../agents/owner.ts";
import { type ConsentOptions, parseAttempt, requireAttempt, requireConsent } from "../../input/consent.ts";
import { requireOpen, resolveDecision } from "../../input/decision.ts";
import { noteDecided, noteSending } from "../../operations/waiting.ts";
import { namesFor, reportDecision, reportUnsigned } from "../../output/decision.ts";
import type { Context, Input } from "../command.ts";
import * as approve from "../mandate/approve.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], ConsentOptions>,
): Promise<void> {
  const attempt = parseAttempt(options.attempt);
  const opened = await openAgent(context, name);
  const { home, connection, agent, nodes } = opened;
  const { output, unsigned } = context;
  // It is read once. What is signed below is this very attempt, whatever has landed since.
  const decision = await resolveDecision(opened, options);
  const shown = {
    ...(await explainDecision(connection, nodes, decision)),
    key: decision.key,
    terms: await getTerms(connection, decision, await namesFor(home, decision)),
  };
  requireAttempt(shown, attempt);
  // Repeating the command reports the same outcome.
  if (decision.status === "executed") return reportDecision(output, home, { ...shown, repeated: true });
  requireOpen(decision, "confirmed");
  // No confirmation can run it until its funder has signed.
  if (shown.awaitsFunder) return approve.run(context, { args: [name], options });

  const { holder } = await getApprover(connection, agent.agentId);
  const signer = unsigned ? undefined : home.signer(holder);
  if (signer && signer.address !== holder) {
    throw new QuorateError(
      "forbidden",
      `The approver of ${agent.name} is ${holder}, not ${signer.address}. Pick its key with --as, or print the transaction with --unsigned.`,
    );
  }
  await requireConsent(context, opened, shown, { verb: "confirm", options });
  if (!signer) {
    const transaction = confirmTransaction(connection, { ...decision, signature: "0x" });
    const transactions = [
      { ...transaction, description: `${transaction.description}: ${shown.terms.summary}` },
    ];
    return reportUnsigned(output, shown, await submit(home, { from: holder, transactions, unsigned }));
  }
  noteSending(context, "confirmation", { agentId: agent.agentId, key: decision.key });
  const confirmed = await confirmDecision(connection, reach(home, agent, signer).nodes, decision);
  if (!confirmed.outcome) noteDecided(context, { ...confirmed, key: decision.key });
  await home.settle();
  // The approver need not be a reader, so the reasons come from the first look.
  const { key, reference, reason, simulation, seq, discrepancy } = shown;
  const told = confirmed.attempt === decision.attempt && { reference, reason, simulation, seq, discrepancy };
  await reportDecision(output, home, { key, ...told, ...confirmed });
}
