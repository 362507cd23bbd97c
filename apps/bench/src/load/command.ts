import { parse, schema } from "@quorate/protocol";
import { formatReport } from "../report.ts";
import { measureCheckout } from "./beside.ts";
import { type LoadReport, measureLoad } from "./measure.ts";

type Row<Field> = [field: Field, meaning: string, target: string];

const rows: Row<keyof LoadReport>[] = [
  ["latencyRatio", "Median answer with a 1 s model, against the baseline's", "at most 1.12"],
  ["medianMs", "Median answer with builtin:rules, in ms", "at most 300"],
  ["perSecond", "Interactions a second over 32 sessions", "at least 15"],
  ["cpuMsEach", "CPU for each of them over all nine nodes, in ms", ""],
  ["rateRatio", "That rate, against the first tenth's", "at least 0.8"],
  ["memoryRatio", "Memory at the end, against a tenth of the way", "at most 1.3"],
  ["idleCpu", "Share of one core when idle", "at most 0.05"],
];

const comparisons: Row<"speedup" | "cpuRatio">[] = [
  ["speedup", "The rate, against the other checkout's", "at least 2.5 of 0.1.0's"],
  ["cpuRatio", "The CPU, against the other checkout's", "at most 0.5 of 0.1.0's"],
];

const say = (step: string): void => console.error(`${step}…`);

export async function runLoad(options: {
  interactions: string;
  beside?: string;
  json?: boolean;
}): Promise<string> {
  const interactions = parse(schema.positive.min(10), Number(options.interactions), "--interactions");
  if (options.beside === undefined)
    return formatReport(await measureLoad({ interactions, say }), rows, options.json);

  say(`Measuring ${options.beside}`);
  const beside = await measureCheckout(options.beside, interactions);
  const { details, ...own } = await measureLoad({ interactions, say });
  const ratios = { speedup: own.perSecond / beside.perSecond, cpuRatio: own.cpuMsEach / beside.cpuMsEach };
  const report = { ...own, ...ratios, details: { ...details, beside } };
  return formatReport(report, [...rows, ...comparisons], options.json);
}
