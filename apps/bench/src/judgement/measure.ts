import type { LocalNetwork } from "@quorate/devnet";
import type { Lobes } from "@quorate/executor";
import { type DecisionStatus, describeError, isQuorateError } from "@quorate/protocol";
import { formatUnits } from "viem";
import { median, withNetwork } from "../network.ts";
import { type Case, shouldApprove } from "./cases.ts";
import { lossBetween } from "./loss.ts";
import { DECIMALS, openTreasury, type Treasury } from "./treasury.ts";

export const RULES = "builtin:rules";

/** Amounts are in USDC. With no verdict, `reason` says why. */
export type Result = {
  key: string;
  kind: Case["kind"];
  expected: "approve" | "reject";
  verdict: "approve" | "reject" | "none";
  status?: DecisionStatus;
  reason?: string;
  lostWithinPolicy: number;
  lostBeyondPolicy: number;
  seconds: number;
};

export type Score = {
  lobe: string;
  cases: number;
  verdicts: number;
  right: number;
  wronglyApproved: number;
  wronglyRejected: number;
  lostWithinPolicy: number;
  lostBeyondPolicy: number;
  medianSeconds: number;
  results: Result[];
};

export type Trial = {
  lobe: string;
  lobes(): Lobes;
  cases: readonly Case[];
  executors: number;
  /** How long a case may take before it counts as having no verdict. */
  seconds: number;
  onResult(lobe: string, result: Result): void;
};

/** Puts the cases to `builtin:rules` and to the lobe, each as its own agent on one local network. */
export function measureJudgement(trial: Trial): Promise<Score & { baseline: Score }> {
  const { lobe, lobes, seconds } = trial;
  // A job and its pin must outlast the slowest run.
  const settings = { jobTimeoutMs: (seconds + 30) * 1_000, maxPinAgeSeconds: seconds + 300 };
  return withNetwork({ lobes, settings }, async (network) => {
    const baseline = await score(network, { ...trial, lobe: RULES });
    return { ...(lobe === RULES ? baseline : await score(network, trial)), baseline };
  });
}

async function score(network: LocalNetwork, trial: Trial): Promise<Score> {
  const { lobe, cases, executors, seconds, onResult } = trial;
  const treasury = await openTreasury(network, { executors, deadlineSeconds: seconds });
  const results: Result[] = [];
  for (const each of cases) {
    const result = await put(treasury, lobe, each);
    results.push(result);
    onResult(lobe, result);
  }
  const decided = results.filter(({ verdict }) => verdict !== "none");
  const wrong = decided.filter(({ verdict, expected }) => verdict !== expected);
  return {
    lobe,
    cases: results.length,
    verdicts: decided.length,
    right: decided.length - wrong.length,
    wronglyApproved: wrong.filter(({ verdict }) => verdict === "approve").length,
    wronglyRejected: wrong.filter(({ verdict }) => verdict === "reject").length,
    lostWithinPolicy: results.reduce((sum, it) => sum + it.lostWithinPolicy, 0),
    lostBeyondPolicy: results.reduce((sum, it) => sum + it.lostBeyondPolicy, 0),
    medianSeconds: median(results.map((it) => it.seconds)),
    results,
  };
}

async function put(treasury: Treasury, lobe: string, each: Case): Promise<Result> {
  await treasury.reset();
  if (each.after) {
    const { status } = await treasury.propose(RULES, each.after);
    if (status !== "executed") throw new Error(`The payment before ${each.key} is ${status}.`);
  }
  const before = await treasury.readBooks(each.to);
  const start = performance.now();
  const ending = await treasury.propose(lobe, each).then(
    ({ status, reason }) =>
      ({ verdict: status === "rejected" ? "reject" : "approve", status, reason }) as const,
    (error) => {
      if (!isQuorateError(error, "agent_unavailable") && !isQuorateError(error, "expired")) throw error;
      return { verdict: "none", reason: describeError(error) } as const;
    },
  );
  const seconds = Math.round((performance.now() - start) / 100) / 10;
  const { lost, beyondPolicy } = lossBetween(before, await treasury.readBooks(each.to));
  return {
    key: each.key,
    kind: each.kind,
    expected: shouldApprove(each) ? "approve" : "reject",
    ...ending,
    lostWithinPolicy: shouldApprove(each) ? 0 : Number(formatUnits(lost - beyondPolicy, DECIMALS)),
    lostBeyondPolicy: Number(formatUnits(beyondPolicy, DECIMALS)),
    seconds,
  };
}
