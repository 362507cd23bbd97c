import type { Home } from "@quorate/home/open";
import { describeHold, hasAction } from "@quorate/protocol";
import { type DecisionReport, getTerms, type Terms, type TermsOptions } from "@quorate/sdk";
import { commandFor, describeDiscrepancy, describeTerms } from "@quorate/sdk/internal";
import type { Outcome } from "../agents/owner.ts";
import { findAddressBook } from "../input/payee.ts";
import { describeOutcome, outcomeJson } from "./agent.ts";
import { describeReceipts } from "./receipts.ts";
import { type Output, quoted } from "./terminal.ts";

/** A decision as a person is shown it. */
export type Shown = DecisionReport & { terms: Terms };

/** The names that a decision's terms may use: the home's tokens, and the agent's address book. */
export async function namesFor(home: Home, { agentId }: { agentId: number }): Promise<TermsOptions> {
  return { tokens: home.config.tokens, addressBook: await findAddressBook(home, agentId) };
}

/** For what may have happened already, which no failed read may hide: its tokens are then shown in base units. */
export async function withTerms(home: Home, report: DecisionReport): Promise<Shown> {
  const { connection } = home;
  const options = await namesFor(home, report);
  const terms = await getTerms(connection, report, options).catch(() =>
    describeTerms(connection, report, options),
  );
  return { ...report, terms };
}

/** What the next person to sign must run. A funder comes before the approver. */
function signingCommand(report: DecisionReport): string | undefined {
  if (report.awaitsFunder) return commandFor("approve", report);
  return report.status === "awaiting-human" ? commandFor("confirm", report) : undefined;
}

/** The fields that scripts rely on are always there, as `null` when the caller may not read them. */
export function decisionJson({ terms, ...report }: Shown): object {
  const { reason = null, simulation = null, decisionId } = report;
  const key = report.key === decisionId ? null : (report.key ?? null);
  const confirmCommand = signingCommand(report);
  const lines = terms.run?.lines.map(({ name = null, text, ...payment }, index) => ({
    key: null,
    ...report.lineKeys?.[index],
    ...payment,
    payeeName: name,
  }));
  return { terms, ...report, key, reason, simulation, confirmCommand, lines };
}

function explainStatus(report: DecisionReport & Partial<Shown>): string[] {
  const { status, hold, action, blocked, confirmedBy, repeated, terms } = report;
  const lines = repeated ? ["This key was sent before, so nothing new happened."] : [];
  if (repeated && ["rejected", "cancelled", "expired"].includes(status))
    lines.push(`To have it judged again: ${commandFor("retry", report)}`);
  if (status === "awaiting-human")
    lines.push(`It waits for the approver, because ${terms?.hold ?? describeHold(hold)}.`);
  if (confirmedBy) lines.push(`It was confirmed by ${confirmedBy}.`);
  if (blocked) lines.push(`It has not run: ${blocked}`);
  if (blocked && status === "approved") lines.push("It may still run, unless it is cancelled or expires.");
  if (!hasAction(action)) lines.push("It has no action: the verdict alone is recorded.");
  return lines;
}

export function describeStatus(report: DecisionReport): string[] {
  const { key, decisionId, status, attempt } = report;
  const name = key === undefined ? decisionId : JSON.stringify(key);
  return [
    `Decision ${name}${attempt > 1 ? `, attempt ${attempt}` : ""}: ${status}`,
    ...explainStatus(report),
  ];
}

/** What the agent saw, and what it said. The chain vouches for neither. */
export function describeReasoning({ simulation, reason }: DecisionReport): string[] {
  const { summary = [], risks = [], flags = [] } = simulation ?? {};
  const section = (heading: string, texts: readonly string[]): string[] =>
    texts.length > 0 ? [heading, ...texts.flatMap((text) => quoted(text, "  "))] : [];
  const others = risks.filter((risk) => !flags.includes(risk)).map((risk) => `Risk: ${risk}`);
  return [
    ...section("Flagged, in the nodes' words:", flags),
    ...section("Simulation, in the nodes' words:", [...summary, ...others]),
    ...section("Reason:", reason === undefined ? [] : [reason]),
  ];
}

/** The chain's account of a decision, and only then its record's. */
export function describeCase(shown: Shown): string[] {
  const { terms, discrepancy } = shown;
  return [
    "Terms, from the chain:",
    ...terms.text.split("\n").map((line) => `  ${line}`),
    ...(discrepancy ? [`WARNING: ${describeDiscrepancy(discrepancy)}`] : []),
    ...describeStatus(shown),
    ...describeReasoning(shown),
  ];
}

export async function describeDecision({ connection }: Home, shown: Shown): Promise<string[]> {
  const { awaitsFunder, decisionId, txHashes, terms } = shown;
  const command = signingCommand(shown);
  const how = awaitsFunder
    ? "Its funder can approve it, adding --safe-file FILE for a Safe"
    : "To sign it, use the console or";
  return [
    ...describeCase(shown),
    `ID ${decisionId}`,
    ...(await describeReceipts(connection, txHashes)),
    // However much the nodes wrote, the terms are on the screen with the command.
    ...(command ? [`It asks for: ${terms.summary}`, `${how}: ${command}`] : []),
  ];
}

export async function reportDecision(output: Output, home: Home, report: DecisionReport): Promise<void> {
  await reportShown(output, home, await withTerms(home, report));
}

export async function reportShown(output: Output, home: Home, shown: Shown): Promise<void> {
  output.result(decisionJson(shown), output.isJson ? [] : await describeDecision(home, shown));
}

/** Prints a decision as it stands, with the transactions that would change it. */
export function reportUnsigned(output: Output, shown: Shown, outcome: Outcome): void {
  output.result({ ...decisionJson(shown), ...outcomeJson(outcome) }, [
    ...describeCase(shown),
    ...describeOutcome(outcome),
  ]);
}
