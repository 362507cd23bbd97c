import { parse, schema } from "@quorate/protocol";
import { formatReport } from "../report.ts";
import { type LoadReport, measureLoad } from "./measure.ts";

const rows: [field: Exclude<keyof LoadReport, "details">, meaning: string, target: string][] = [
  ["latencyRatio", "Median answer with a 1 s model, against the baseline's", "at most 1.3"],
  ["medianMs", "Median answer with builtin:rules, in ms", "at most 300"],
  ["perSecond", "Interactions a second over 32 sessions", "at least 15"],
  ["memoryRatio", "Memory at the end, against a tenth of the way", "at most 1.5"],
  ["idleCpu", "Share of one core when idle", "at most 0.05"],
];

export async function runLoad(options: { interactions: string; json?: boolean }): Promise<string> {
  const interactions = parse(schema.positive.min(10), Number(options.interactions), "--interactions");
  const report = await measureLoad({ interactions, say: (step) => console.error(`${step}…`) });
  return formatReport(report, rows, options.json);
}
