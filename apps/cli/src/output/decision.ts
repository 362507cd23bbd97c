import { describeHold, hasAction } from "@quorate/protocol";
import type { Connection, DecisionReport } from "@quorate/sdk";
import type { Outcome } from "../agents/owner.ts";
import { describeOutcome, outcomeJson } from "./agent.ts";
import { describeReceipts } from "./receipts.ts";
import { type Output, quoted } from "./terminal.ts";

/** The fields that scripts rely on are always there, as `null` when the caller may not read them. */
export function decisionJson(report: DecisionReport): object {
  const { key = null, reason = null, simulation = null } = report;
  return { ...report, key, reason, simulation };
}

function explainStatus({ status, hold, action, blocked, confirmedBy, repeated }: DecisionReport): string[] {
  const lines = repeated ? ["This key was sent before, so nothing new happened."] : [];
  if (status === "awaiting-human") lines.push(`It waits for the approver, because ${describeHold(hold)}.`);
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

/** What the agent saw, and what it said. */
export function describeReasoning({ simulation, reason, action }: DecisionReport): string[] {
  const { target, value, data } = action;
  const seen = simulation
    ? [
        "Simulation:",
        ...simulation.summary.map((line) => `  ${line}`),
        ...simulation.risks.map((risk) => `  Risk: ${risk}`),
      ]
    : hasAction(action)
      ? [`Action: call ${target} with ${value} wei and data ${data}`]
      : [];
  return [...seen, ...(reason === undefined ? [] : ["Reason:", ...quoted(reason, "  ")])];
}

export async function describeDecision(connection: Connection, report: DecisionReport): Promise<string[]> {
  const { agentId, key, status, decisionId, txHashes } = report;
  const word = key !== undefined && /^[\w.:/][\w.:/-]*$/.test(key) ? key : "KEY";
  return [
    ...describeStatus(report),
    ...describeReasoning(report),
    `ID ${decisionId}`,
    ...(await describeReceipts(connection, txHashes)),
    ...(status === "awaiting-human"
      ? [`To sign it, use the console or: quorate decision confirm ${agentId} --key ${word}`]
      : []),
  ];
}

export async function reportDecision(
  output: Output,
  connection: Connection,
  report: DecisionReport,
): Promise<void> {
  output.result(decisionJson(report), output.isJson ? [] : await describeDecision(connection, report));
}

/** Prints a decision as it stands, with the transactions that would change it. */
export function reportUnsigned(output: Output, report: DecisionReport, outcome: Outcome): void {
  const lines = [...describeStatus(report), ...describeReasoning(report), ...describeOutcome(outcome)];
  output.result({ ...decisionJson(report), ...outcomeJson(outcome) }, lines);
}
