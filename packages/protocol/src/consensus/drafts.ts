// Executors that draft a run agree line by line. Where their drafts differ, the next job carries the majority's lines.
import { canonicalJson } from "../base/encoding.ts";
import { groupBy } from "../base/group.ts";
import { MAX_RUN_LINES } from "../decisions/bill.ts";
import { hashDecisionKey } from "../decisions/decision.ts";
import type { Drafted, DraftLine } from "../decisions/draft.ts";
import { type Candidate, toolCallsOf } from "../history/record.ts";
import { directivesIn } from "../tools/call.ts";

/** Each line once, in the one order that every executor gives. */
export function inDraftOrder(lines: readonly DraftLine[]): DraftLine[] {
  const distinct = new Map(lines.map((line) => [canonicalJson(line), line]));
  return [...distinct].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, line]) => line);
}

function draftsIn(answers: readonly Candidate[]): DraftLine[][] {
  return answers.flatMap((answer) =>
    directivesIn(toolCallsOf(answer)).flatMap((it) =>
      it.type === "request" && it.run ? [it.run.draft] : [],
    ),
  );
}

/** The lines that stand, if a majority drafted runs, these are not all the same, and any line has a majority. */
export function settleDrafts(answers: readonly Candidate[], majority: number): Drafted | undefined {
  const drafts = draftsIn(answers).map(inDraftOrder);
  const votes = [...groupBy(drafts.flat(), canonicalJson).values()];
  if (votes.every(({ length }) => length === drafts.length)) return undefined;
  const lines = inDraftOrder(votes.filter(({ length }) => length >= majority).flat());
  if (lines.length === 0 || lines.length > MAX_RUN_LINES) return undefined;

  const billOf = ({ key, bill }: DraftLine): string => canonicalJson([key, bill?.reference ?? ""]);
  const standing = new Set(lines.map(billOf));
  const others = drafts.flat().filter((line) => !standing.has(billOf(line)));
  const dropped = [...groupBy(others, billOf).values()].flatMap(([line]) =>
    line ? hashDecisionKey(line.key) : [],
  );
  return { lines, dropped: dropped.sort().slice(0, MAX_RUN_LINES) };
}

/** Whether a member has itself `seen` a majority for each line that a job carries. */
export function isDraftSeen(drafted: Drafted | undefined, seen: Drafted | undefined): boolean {
  if (!drafted) return true;
  const backed = new Set(seen?.lines.map((line) => canonicalJson(line)));
  return drafted.lines.every((line) => backed.has(canonicalJson(line)));
}
