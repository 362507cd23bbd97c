import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse, schema } from "@quorate/protocol";
import { planOf } from "./plan.ts";
import { FAILURES, hasPassed, runPlan, type SeedReport } from "./run.ts";

type Options = { seed: string; requests: string; seeds: string; keep?: boolean; json?: boolean };

const COLUMNS = ["requests", "committed", ...FAILURES, "paid", "held", "seconds"] as const;

type Totals = Record<(typeof COLUMNS)[number], number>;

/** A seed that fails, or cannot be run, leaves its stores and logs behind. */
async function runSeed(seed: number, requests: number, keep: boolean): Promise<SeedReport> {
  const folder = mkdtempSync(join(tmpdir(), `quorate-chaos-${seed}-`));
  const cleanUp = new AsyncDisposableStack();
  let isKept = true;
  try {
    const { report } = await runPlan(planOf(seed, requests), folder, cleanUp);
    isKept = keep || !hasPassed(report);
    return report;
  } finally {
    await cleanUp.disposeAsync();
    if (isKept) console.error(`The stores and logs of seed ${seed} are in ${folder}`);
    else rmSync(folder, { recursive: true, force: true });
  }
}

const lineOf = (label: string, cells: readonly (string | number)[]): string =>
  label.padEnd(6) +
  cells.map((cell, index) => String(cell).padStart(Math.max(COLUMNS[index]?.length ?? 0, 6) + 2)).join("");

const rowOf = (label: string, totals: Totals): string =>
  lineOf(
    label,
    COLUMNS.map((name) => totals[name]),
  );

export async function runChaos(options: Options): Promise<{ output: string; passed: boolean }> {
  const first = parse(schema.count, Number(options.seed), "--seed");
  const requests = parse(schema.positive.max(100_000), Number(options.requests), "--requests");
  const seeds = parse(schema.positive, Number(options.seeds), "--seeds");

  const runs: SeedReport[] = [];
  console.error(lineOf("seed", COLUMNS));
  for (let seed = first; seed < first + seeds; seed++) {
    const report = await runSeed(seed, requests, options.keep === true);
    console.error(rowOf(String(seed), report));
    runs.push(report);
  }
  const totals = Object.fromEntries(
    COLUMNS.map((name) => [name, runs.reduce((sum, run) => sum + run[name], 0)]),
  ) as Totals;
  const passed = runs.every(hasPassed);
  const output = options.json ? JSON.stringify({ passed, ...totals, runs }, null, 2) : rowOf("all", totals);
  return { output, passed };
}
