import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import type { GasReport } from "../src/gas/measure.ts";

let report: GasReport;
const gasOf = (id) => report.rows.find((row) => row.id === id).gas;

beforeAll(async () => {
  const main = join(import.meta.dirname, "../src/main.ts");
  const { stdout } = await promisify(execFile)(process.execPath, [main, "gas", "--json"]);
  report = JSON.parse(stdout);
}, 240_000);

test.each([
  ["commit-2-of-3", 62_000],
  ["commit-3-of-5", 62_000],
  ["commit-7-of-10", 62_000],
  ["commit-14-of-20", 62_000],
  ["batch", 5_000],
  ["payment", 160_000],
  ["mint", 190_000],
  ["run-line", 45_000],
  ["mandate-line", 50_000],
  ["largest-run", 2 ** 24],
])("%s takes at most %i gas", (id, target) => {
  expect(gasOf(id)).toBeLessThanOrEqual(target);
});

test("a larger committee costs no more than the zero bytes that a signature may lack", () => {
  expect(Math.abs(gasOf("commit-14-of-20") - gasOf("commit-2-of-3"))).toBeLessThan(100);
});

test("the manual's table is what this code measures, to within the calldata that addresses change", () => {
  const manual = readFileSync(join(import.meta.dirname, "../../../docs/benchmarks.md"), "utf8");
  for (const { job, gas } of report.rows) {
    const [, , figure] =
      manual
        .split("\n")
        .find((line) => line.startsWith(`| ${job} `))
        ?.split("|") ?? [];
    expect(Math.abs(Number(figure?.replaceAll(",", "")) - gas), job).toBeLessThan(Math.max(200, gas / 5_000));
  }
});
