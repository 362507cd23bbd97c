import { sleep } from "@quorate/protocol";
import { type Cluster, startCluster } from "./cluster.ts";
import { type Counts, createCount } from "./count.ts";
import type { Plan } from "./plan.ts";
import { type Played, play } from "./play.ts";

export type SeedReport = Counts & {
  seed: number;
  requests: number;
  /** Nodes that ended without being killed. */
  crashed: number;
  seconds: number;
  /** How often each fault and each lie took effect. */
  faults: Record<string, number>;
};

/** The counters that must be 0. */
export const FAILURES = [
  "lost",
  "doublePaid",
  "overBudget",
  "diverged",
  "forged",
  "accused",
  "misinformed",
  "unbackedDirectives",
  "crashed",
] as const;

/** Once the faults are over, the nodes have this long to change any count before it is final. */
const SETTLE_MS = 60_000;

export function hasPassed(
  report: Pick<SeedReport, "requests" | "committed" | (typeof FAILURES)[number]>,
): boolean {
  return FAILURES.every((name) => report[name] === 0) && report.committed >= 0.99 * report.requests;
}

/** Plays a plan and counts. The cluster is still running afterwards, until `cleanUp` stops it. */
export async function runPlan(
  plan: Plan,
  folder: string,
  cleanUp: AsyncDisposableStack,
): Promise<{ report: SeedReport; cluster: Cluster; played: Played }> {
  const started = performance.now();
  const cluster = await startCluster(plan, folder, cleanUp);
  const played = await play(cluster, plan);

  const count = createCount(cluster, plan, played);
  let counts = await count();
  for (let changedAt = performance.now(); counts.lost + counts.diverged > 0; ) {
    if (performance.now() - changedAt > SETTLE_MS) break;
    await sleep(500);
    const next = await count();
    if (next.committed !== counts.committed) changedAt = performance.now();
    counts = next;
  }

  const { crash: crashed = 0, ...faults } = cluster.tally.totals();
  const seconds = Math.round((performance.now() - started) / 1_000);
  const report = { seed: plan.seed, requests: plan.orders.length, ...counts, crashed, seconds, faults };
  return { report, cluster, played };
}
