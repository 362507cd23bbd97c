import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { parse, QuorateError } from "@quorate/protocol";
import { z } from "zod";

const Figures = z.object({
  latencyRatio: z.number(),
  medianMs: z.number(),
  perSecond: z.number(),
  cpuMsEach: z.number(),
  memoryRatio: z.number(),
  idleCpu: z.number(),
});
export type Figures = z.output<typeof Figures>;

/** Runs another checkout's own load benchmark, in a process of its own. */
export async function measureCheckout(folder: string, interactions: number): Promise<Figures> {
  const cwd = resolve(folder);
  const main = resolve(cwd, "apps/bench/src/main.ts");
  if (!existsSync(main)) {
    throw new QuorateError("invalid_input", `${cwd} is not a checkout of Quorate. Give --beside its root.`);
  }
  const args = [main, "load", "--interactions", String(interactions), "--json"];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd });
  const report = JSON.parse(stdout);
  // 0.1.0 gives its CPU among the details.
  return parse(Figures, { ...report.details, ...report }, `report from ${cwd}`);
}
