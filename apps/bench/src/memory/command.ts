import { QuorateError } from "@quorate/protocol";
import { readLocomo } from "./locomo.ts";
import { loadModel } from "./model.ts";
import { measureRecall, type RecallReport } from "./recall.ts";
import { measureScale, type ScaleReport, type Times } from "./scale.ts";

export type Options = { locomo?: string; scale?: string | true; model?: string | false; json?: boolean };

const INTERACTIONS = 100_000;

/** What to print. */
export async function runMemory({ locomo, scale, model, json }: Options): Promise<string> {
  if (locomo === undefined && scale === undefined) {
    throw new QuorateError(
      "invalid_input",
      "There is nothing to measure. Pass --locomo FILE, --scale or both.",
    );
  }
  const interactions = typeof scale === "string" ? Number(scale) : INTERACTIONS;
  if (!Number.isSafeInteger(interactions) || interactions < 1) {
    throw new QuorateError(
      "invalid_input",
      "--scale takes a number of interactions. Pass one such as 100000.",
    );
  }
  const recall =
    locomo === undefined ? undefined : await measureRecall(readLocomo(locomo), await loadModel(model));
  const speed = scale === undefined ? undefined : await measureScale(interactions);
  if (json) return JSON.stringify({ ...recall, scale: speed }, null, 2);
  return [recall && formatRecall(recall), speed && formatScale(speed)].filter(Boolean).join("\n\n");
}

function formatRecall({ questions, recallAt10, model, skipped }: RecallReport): string {
  const line = (label: string, recall: number | null): string =>
    `  ${label.padEnd(26)}${recall === null ? "skipped" : `${(100 * recall).toFixed(1)}%`}`;
  return [
    `Recall@10 over ${questions} questions`,
    line("Quorate, no model", recallAt10.lexical),
    line("Quorate, with the model", recallAt10.hybrid),
    line("Plain BM25", recallAt10.bm25),
    line("Cosine only", recallAt10.cosine),
    `Model: ${model ?? `none (${skipped})`}`,
  ].join("\n");
}

function formatScale({ interactions, indexOne, lexical, withVectors, storeMegabytes }: ScaleReport): string {
  const line = (label: string, { p50Ms, p95Ms, cpuP50Ms, cpuP95Ms }: Times): string =>
    `  ${label.padEnd(26)}median ${p50Ms} ms, p95 ${p95Ms} ms (on a core: ${cpuP50Ms} and ${cpuP95Ms} ms)`;
  return [
    `${interactions.toLocaleString("en-US")} interactions, ${storeMegabytes} MB with vectors`,
    line("Index one", indexOne),
    line("Search, no model", lexical),
    line("Search, with vectors", withVectors),
  ].join("\n");
}
