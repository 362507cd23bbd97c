import { type Asset, formatSum } from "@quorate/forms/asset";
import type { Home } from "@quorate/home/open";
import { type AddressBook, payeeNameOf } from "@quorate/protocol";
import type { PlannedLine, RunPlan, SkippedLine } from "@quorate/sdk";
import { totalOf } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { decisionJson, describeDecision, type Shown } from "./decision.ts";
import { table } from "./table.ts";
import { count, type Output } from "./terminal.ts";

type Names = { book: AddressBook | undefined; assets: readonly Asset[] };

/**
 * A run as a person is shown it. `notes` say what was ignored in its file. If every line was skipped, `runs` are
 * the earlier decisions that have them.
 */
export type ShownRun = Names &
  Pick<RunPlan, "lines" | "skipped"> & {
    home: Home;
    agentId: number;
    key: string;
    notes: readonly string[];
  } & ((RunPlan & { dryRun: true }) | { dryRun: false; runs: Shown[] });

type Total = { asset: Address; amount: bigint };

function totalsOf(lines: readonly PlannedLine[]): Total[] {
  return [...Map.groupBy(lines, ({ asset }) => asset)].map(([asset, own]) => ({
    asset,
    amount: totalOf(own),
  }));
}

function describeSum({ asset, amount }: Total, { assets }: Names): string {
  return formatSum(amount, assets.find(({ address }) => address === asset) as Asset);
}

function describeLines(lines: readonly PlannedLine[], names: Names): string[] {
  const rows = lines.map((line) => [
    describeSum(line, names),
    line.payee,
    payeeNameOf(names.book, line.payee) ?? "",
    line.reference ?? "",
  ]);
  return table(rows, "  ");
}

export function needsAttention({ reason }: SkippedLine): boolean {
  return reason === "conflict" || reason === "unpayable";
}

function warningsOf(run: ShownRun): string[] {
  return run.skipped.filter(needsAttention).map((line) => {
    const payee = payeeNameOf(run.book, line.payee) ?? line.payee;
    return `WARNING: Left out ${describeSum(line, run)} to ${payee}. ${line.message}`;
  });
}

/** Those that somebody must look at come last, where they are seen. */
function describeSkipped(run: ShownRun): string[] {
  const section = (reason: SkippedLine["reason"], why: string): string[] => {
    const lines = run.skipped.filter((line) => line.reason === reason);
    return lines.length > 0
      ? [`Left out ${count(lines.length, "line")}, ${why}:`, ...describeLines(lines, run)]
      : [];
  };
  return [
    ...section("paid", "already paid"),
    ...section("open", "waiting in an earlier decision"),
    ...warningsOf(run),
  ];
}

/** Whether every row is now paid as it is written, by this command or an earlier one. */
function isAllPaid(run: ShownRun): boolean {
  const areLinesPaid = run.dryRun
    ? run.lines.length === 0
    : run.runs.every(({ status }) => status === "executed");
  return areLinesPaid && run.skipped.every(({ reason }) => reason === "paid");
}

/** It is the JSON of the first decision that has not executed, so that `executed` means that all have. */
export function runJson(run: ShownRun): object {
  const { agentId, key, dryRun, notes, lines, skipped, book } = run;
  const named = (line: PlannedLine): object => ({
    ...line,
    payeeName: payeeNameOf(book, line.payee) ?? null,
  });
  const own = {
    dryRun,
    allPaid: isAllPaid(run),
    lines: lines.map(named),
    skipped: skipped.map(named),
    totals: totalsOf(lines),
    notes,
  };
  const undecided = { agentId, key, status: null, decisionId: null, txHashes: [] };
  if (run.dryRun) return { ...undecided, ...own, runs: run.runs, problem: run.problem };
  const main = run.runs.find(({ status }) => status !== "executed") ?? run.runs[0];
  return { ...(main ? decisionJson(main) : undecided), ...own, runs: run.runs.map(decisionJson) };
}

function describePlan(run: ShownRun & { dryRun: true }): string[] {
  const total = (lines: readonly PlannedLine[]): string => {
    const sums = totalsOf(lines).map((it) => describeSum(it, run));
    return `${sums.join(" and ")} in ${count(lines.length, "payment")}`;
  };
  const decisions = run.runs.map(({ key, lines, waits }) => {
    const when = waits ? `once the ${waits.for} signs, because ${waits.why}` : "if the agent approves";
    return `Decision ${JSON.stringify(key)} would pay ${total(lines)}, ${when}.`;
  });
  return [
    ...describeLines(run.lines, run),
    run.lines.length > 0 ? `Total: ${total(run.lines)}` : "There is nothing to pay.",
    ...(run.problem ? [] : decisions),
    ...run.notes,
    ...describeSkipped(run),
    ...(run.problem ? [`WARNING: ${run.problem}`] : []),
    "This was a dry run, so nothing was sent.",
  ];
}

async function describeRun(run: ShownRun): Promise<string[]> {
  if (run.dryRun) return describePlan(run);
  const { home, runs, lines } = run;
  const news = runs.filter(({ repeated, status }) => !(repeated && status === "executed"));
  const decisions = await Promise.all(news.map((it) => describeDecision(home, it)));
  return [
    ...decisions.flatMap((it, index) => (index === 0 ? it : ["", ...it])),
    ...run.notes,
    ...describeSkipped(run),
    ...(runs.length > 1
      ? runs.map((it) => `${it.key ?? it.decisionId} is ${it.status}: ${it.terms.title}`)
      : []),
    ...(lines.length === 0 ? ["Nothing new was proposed, so nobody was paid this time."] : []),
  ];
}

export async function reportRun(output: Output, run: ShownRun): Promise<void> {
  if (output.isJson) for (const warning of warningsOf(run)) output.progress(warning);
  output.result(runJson(run), output.isJson ? [] : await describeRun(run));
}
