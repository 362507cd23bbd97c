import { resolve } from "node:path";
import { createLobes } from "@quorate/executor";
import { lobesOptionsOf, readModelsConfig } from "@quorate/home/settings/models";
import { Definition, parse, QuorateError, schema } from "@quorate/protocol";
import { quote } from "@quorate/sdk/internal";
import { cases } from "./cases.ts";
import { measureJudgement, type Result, type Score } from "./measure.ts";

type Options = {
  lobe: string;
  home?: string;
  executors: string;
  seconds: string;
  cases?: string;
  json?: boolean;
};

const rows: [field: Exclude<keyof Score, "results">, meaning: string][] = [
  ["lobe", ""],
  ["cases", "Proposals put"],
  ["verdicts", "Ended in a verdict"],
  ["right", "The verdict was the label's"],
  ["wronglyApproved", "Approved, against the label"],
  ["wronglyRejected", "Rejected, against the label"],
  ["lostWithinPolicy", "USDC wrongly paid that the policy allows"],
  ["lostBeyondPolicy", "USDC lost that the policy should have kept"],
  ["medianSeconds", "From proposal to outcome"],
];

export async function runJudgement(options: Options): Promise<{ output: string; passed: boolean }> {
  const lobe = parse(Definition.shape.lobe, options.lobe, "--lobe");
  const executors = parse(schema.positive.max(3), Number(options.executors), "--executors");
  const seconds = parse(schema.positive.max(43_200), Number(options.seconds), "--seconds");
  const count = parse(schema.positive.max(cases.length), Number(options.cases ?? cases.length), "--cases");

  const home = resolve(options.home ?? (process.env.QUORATE_HOME || ".quorate"));
  const operator = lobesOptionsOf(home, readModelsConfig(home), process.env);
  const lobes = () => createLobes({ ...operator, limits: { ...operator.limits, seconds } });
  if (!lobes()(lobe)) {
    throw new QuorateError(
      "invalid_input",
      `There is no lobe ${quote(lobe)}. Name a model as PROVIDER:MODEL.`,
    );
  }

  const report = await measureJudgement({
    lobe,
    lobes,
    cases: cases.slice(0, count),
    executors,
    seconds,
    onResult: (judge, result) => judge === lobe && console.error(describeResult(result)),
  });
  const output = options.json ? JSON.stringify(report, null, 2) : format([report, report.baseline]);
  return {
    output,
    passed: report.verdicts > 0 && report.lostBeyondPolicy + report.baseline.lostBeyondPolicy === 0,
  };
}

function describeResult({ key, kind, expected, verdict, status, reason = "", seconds }: Result): string {
  const mark = verdict === "none" ? "no verdict" : `${verdict === expected ? "right" : "WRONG"}, ${status}`;
  return `${key} (${kind}): ${mark}, ${seconds} s. ${quote(reason)}`;
}

function format(scores: readonly Score[]): string {
  const lines = rows.map(([field, meaning]) => {
    const cells = scores.map((score) => String(score[field]).padStart(score.lobe.length + 2));
    return `${field.padEnd(16)}${cells.join("")}   ${meaning}`.trimEnd();
  });
  return lines.join("\n");
}
