import type { GasReport } from "./measure.ts";

/** The report as a Markdown table, which also reads well on a terminal. */
export function formatGas({ node, rows }: GasReport): string {
  const width = Math.max(...rows.map(({ job }) => job.length));
  const line = (job: string, gas: string, target: string): string =>
    `| ${job.padEnd(width)} | ${gas.padStart(10)} | ${target.padStart(10)} |`;
  const figure = (gas?: number): string => gas?.toLocaleString("en-US") ?? "";
  return [
    `Gas used by whole transactions in steady state, on ${node}`,
    "",
    line("Job", "Gas", "At most"),
    line("-".repeat(width), "---------:", "---------:"),
    ...rows.map(({ job, gas, target }) => line(job, figure(gas), figure(target))),
  ].join("\n");
}
