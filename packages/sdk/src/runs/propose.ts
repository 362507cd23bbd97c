import { failedAfter, failedBefore, isQuorateError, isRetryable, QuorateError } from "@quorate/protocol";
import { getDecision } from "../chain/decisions.ts";
import { readEach } from "../chain/rpc.ts";
import { runOf } from "../chain/runs.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "../nodes/client.ts";
import { type DecisionReport, explainDecision } from "../nodes/decisions.ts";
import { withHints } from "../nodes/hints.ts";
import { type ProposeOptions, proposeNamed } from "../nodes/propose.ts";
import { quote } from "../simulate/text.ts";
import { nameLine } from "./edits.ts";
import type { PlannedLine, SkippedLine } from "./lines.ts";
import { planRun, type RunOptions, type RunPlan } from "./plan.ts";

/** The options of {@link proposeRun}. */
export type ProposeRunOptions = RunOptions &
  Omit<ProposeOptions, "action"> & {
    /** Sees the lines before any is signed, each time that they are planned. It throws to stop them. */
    onPlan?: ((plan: Pick<RunPlan, "lines" | "skipped">) => void) | undefined;
  };

/** What {@link proposeRun} did. */
export type RunReport = Pick<RunPlan, "lines" | "skipped"> & {
  /** The decision on each run of the plan. A line is paid only if its run is `executed`. */
  runs: (DecisionReport & { lines: PlannedLine[] })[];
  /** The earlier runs that have the keys of skipped lines, as they now stand. */
  earlier: DecisionReport[];
};

const MAX_PLANS = 3;

/**
 * Pays many payments in as few decisions as it can, and waits for each as `propose` does. Lines that are paid, open
 * or impossible are left out, so the call is safe to repeat.
 *
 * @example
 * const { runs, skipped } = await proposeRun(connection, nodes, {
 *   agentId,
 *   key: "2027-01",
 *   payments: [
 *     { payee, asset: USDC, amount: 250_000_000n, reference: "INV-42" },
 *     { payee, asset: USDC, amount: 1_200_000_000n, reference: "INV-43" },
 *   ],
 * });
 * for (const { status, lines } of runs) console.log(status, lines.length);
 * for (const { key, message } of skipped) console.log(key, message);
 */
export async function proposeRun(
  given: Connection,
  nodes: NodeClient,
  options: ProposeRunOptions,
): Promise<RunReport> {
  const connection = withHints(given, nodes);
  for (let plans = 1; plans < MAX_PLANS; plans++) {
    const report = await proposePlan(connection, nodes, options).catch((error) =>
      isOvertaken(error) ? undefined : Promise.reject(error),
    );
    const [only, other] = report?.runs ?? [];
    // Another caller's decision, if it is all there is, belongs in `earlier`.
    if (report && !(only?.repeated && !other && !isRetryable(only.status))) return report;
  }
  return proposePlan(connection, nodes, options).catch((error) => {
    if (!isOvertaken(error)) throw error;
    const message = `Others are paying under the key ${quote(options.key)}, so this run was not proposed. Send it again under the same key: no line is paid twice.`;
    throw new QuorateError("conflict", message, { outcome: "did-not", cause: error });
  });
}

/** Another caller took the decision's key, or a line's, after the plan was made. */
function isOvertaken(error: unknown): boolean {
  return isQuorateError(error, "already_decided") && error.outcome === "did-not";
}

async function proposePlan(
  connection: Connection,
  nodes: NodeClient,
  options: ProposeRunOptions,
): Promise<RunReport> {
  const { lines, skipped, problem, ...plan } = await planRun(connection, nodes, options).catch(failedBefore);
  if (problem) throw new QuorateError("reverted", problem, { outcome: "did-not" });
  options.onPlan?.({ lines, skipped });
  const earlier = await explainEarlier(connection, nodes, skipped).catch(failedBefore);

  const runs: RunReport["runs"] = [];
  for (const { key, action, lines, edited = [] } of plan.runs) {
    const expectedHead = runs.length === 0 ? options.expectedHead : undefined;
    const names = lines.map((line) => nameLine(line.key, edited.includes(line.key)));
    const report = await proposeNamed(
      connection,
      nodes,
      { ...options, key, action, expectedHead },
      names,
    ).catch((error) =>
      Promise.reject(runs.length === 0 ? error : partlyDone(error, options.agentId, key, runs)),
    );
    runs.push({ ...report, lines });
  }
  return { lines, skipped, runs, earlier };
}

function partlyDone(error: unknown, agentId: number, key: string, runs: RunReport["runs"]): QuorateError {
  const done = runs.map((run) => `Run ${quote(run.key ?? run.decisionId)} is ${run.status}.`).join(" ");
  const words = `${done} Run ${quote(key)} did not finish. Send the same payments again: no line is paid twice.`;
  const outcome = isQuorateError(error) && error.outcome === "may-still" ? "may-still" : "happened";
  // Its own advice is to use another key, under which the lines with no reference would be paid again.
  const cause = isOvertaken(error) ? new QuorateError("conflict", "Another caller took its key.") : error;
  return failedAfter(cause, { words, outcome, subject: { agentId, key } });
}

async function explainEarlier(
  connection: Connection,
  nodes: NodeClient,
  skipped: readonly SkippedLine[],
): Promise<DecisionReport[]> {
  const reports = await readEach(
    [...new Set(skipped.flatMap((it) => it.decisionId ?? []))],
    async (decisionId) => {
      const decision = await getDecision(connection, decisionId);
      if (!decision || !runOf(connection, decision.action)) return [];
      return [{ ...(await explainDecision(connection, nodes, decision)), repeated: true }];
    },
  );
  return reports.flat();
}
