import { assetAt, formatSum } from "@quorate/forms/asset";
import type { OpenAgent } from "@quorate/home/open";
import { openAgent } from "@quorate/home/open";
import { QuorateError } from "@quorate/protocol";
import { explainDecision, getDecision, getTerms, type RunLine, runOf } from "@quorate/sdk";
import { commandFor, funderTransactions } from "@quorate/sdk/internal";
import { submit } from "../../agents/owner.ts";
import { type ConsentOptions, parseAttempt, requireAttempt, requireConsent } from "../../input/consent.ts";
import { requireOpen, resolveDecision } from "../../input/decision.ts";
import { asReader } from "../../mandates/funder.ts";
import { namesFor, reportDecision, reportUnsigned, type Shown } from "../../output/decision.ts";
import type { Context, Input } from "../command.ts";

type Seen = Shown & { key: string };

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], ConsentOptions>,
): Promise<void> {
  const opened = await openAgent(context, name);
  const reader = asReader(opened);
  const { home, connection, nodes } = reader;
  const decision = await resolveDecision(reader, options);
  const shown = {
    ...(await explainDecision(connection, nodes, decision)),
    key: decision.key,
    terms: await getTerms(connection, decision, await namesFor(home, decision)),
  };
  requireAttempt(shown, parseAttempt(options.attempt));
  if (decision.status === "executed")
    return reportDecision(context.output, home, { ...shown, repeated: true });
  requireOpen(decision, "approved");
  await approve(context, opened, shown, options);
}

/** Has the funder approve exactly the lines that are `shown`, until the decision's deadline. */
async function approve(
  context: Context,
  opened: OpenAgent,
  shown: Seen,
  options: ConsentOptions,
): Promise<void> {
  const { home, connection } = opened;
  const { output, unsigned, note } = context;
  const { awaitsFunder: funder, key, status, blocked } = shown;
  const run = runOf(connection, shown.action);
  if (!funder || !run) {
    const next =
      status === "awaiting-human" ? `Its approver can sign it: ${commandFor("confirm", shown)}` : blocked;
    const message = `Decision ${JSON.stringify(key)} does not wait for a funder. ${next ?? "Anyone may execute it."}`;
    throw new QuorateError("conflict", message, { outcome: "did-not" });
  }
  if (!unsigned && home.signer(funder).address !== funder) {
    throw new QuorateError(
      "forbidden",
      `Run ${JSON.stringify(key)} is above its mandate, so only its funder, ${funder}, can approve it. Pick its key with --as, or for a Safe: ${commandFor("approve", shown)} --safe-file approve.json`,
    );
  }
  await requireConsent(context, opened, shown, { verb: "approve", options });

  const asset = await assetAt(home, (run.lines[0] as RunLine).asset);
  const words = { summary: shown.terms.summary, format: (amount: bigint) => formatSum(amount, asset) };
  const { approval, payment } = await funderTransactions(connection, shown, { ...run, funder }, words);
  // In one batch, a decision that was cancelled meanwhile undoes the approval with it.
  if (unsigned) {
    const transactions = [...approval, ...payment];
    return reportUnsigned(output, shown, await submit(home, { from: funder, transactions, unsigned }));
  }
  await submit(home, { from: funder, transactions: approval, unsigned, note });
  await submit(home, { from: funder, transactions: payment, unsigned, note }).catch(async (error) => {
    // A relayer may have been quicker.
    if ((await getDecision(connection, shown.decisionId))?.status !== "executed") throw error;
  });
  const reader = asReader(opened);
  const decision = (await getDecision(connection, shown.decisionId)) ?? shown;
  await reportDecision(output, reader.home, {
    ...(await explainDecision(connection, reader.nodes, decision)),
    key,
  });
}
