import { createHash } from "node:crypto";
import { parse, schema } from "@quorate/protocol";
import { type Counts, FAILURES } from "./count.ts";
import { type Options, simulate } from "./run.ts";

export type Report = Counts & {
  passed: boolean;
  seeds: number;
  failedSeeds: number[];
  /** The hash of all the runs' traces. */
  trace: string;
  happened: Record<string, number>;
};

export async function simulateSeeds(
  first: number,
  seeds: number,
  options: Options & { onFailure?(seed: number): void } = {},
): Promise<Report> {
  const totals: Counts = {
    requests: 0,
    committed: 0,
    paid: 0,
    lost: 0,
    doublePaid: 0,
    diverged: 0,
    misinformed: 0,
    forged: 0,
  };
  const [failedSeeds, happened, traces] = [[] as number[], {} as Report["happened"], createHash("sha256")];
  for (let seed = first; seed < first + seeds; seed++) {
    const run = await simulate(seed, options);
    for (const name of Object.keys(totals) as (keyof Counts)[]) totals[name] += run[name];
    for (const [what, times] of run.happened) happened[what] = (happened[what] ?? 0) + times;
    if (FAILURES.some((name) => run[name] > 0)) {
      failedSeeds.push(seed);
      options.onFailure?.(seed);
    }
    traces.update(run.trace);
    // A run never leaves the queue of promises, so this lets signals and real timers in.
    await new Promise(setImmediate);
  }
  return {
    passed: failedSeeds.length === 0,
    seeds,
    ...totals,
    failedSeeds,
    trace: traces.digest("hex"),
    happened,
  };
}

export async function runSimulate(options: {
  seed: string;
  seeds: string;
  trace?: boolean;
  json?: boolean;
}): Promise<{ output: string; passed: boolean }> {
  const first = parse(schema.count, Number(options.seed), "--seed");
  const seeds = parse(schema.positive, Number(options.seeds), "--seeds");
  const report = await simulateSeeds(first, seeds, {
    ...(options.trace && { onLine: (line) => console.error(line) }),
    onFailure: (seed) => console.error(`Seed ${seed} failed. See why with --seed ${seed} --seeds 1 --trace.`),
  });
  const rows = (["seeds", "requests", "committed", "paid", ...FAILURES] as const).map(
    (name) => name.padEnd(12) + report[name],
  );
  return { output: options.json ? JSON.stringify(report, null, 2) : rows.join("\n"), passed: report.passed };
}
