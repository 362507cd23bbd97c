import { backoffMs, majorityOf, type Selection, selectCandidate } from "@quorate/protocol";
import { type Counted, candidatesIn, type Pending, type Round } from "./state.ts";
import type { View } from "./view.ts";

/** Where a job stands. */
export type Evaluation = {
  /** Whether a majority has answered, none can win, and nobody is still to come who could settle it. */
  isSplit?: boolean;
} & (
  | { status: "chosen"; selection: Selection }
  /** Answers are on their way. */
  | { status: "running" }
  /** No answer is on its way, and another job would not help yet. Other requests may go first. */
  | { status: "backing-off" }
  | { status: "needs-job" }
  /** No job can ever have a quorum. */
  | { status: "failed"; reason: string }
);

const LONGEST_BACKOFF_MS = 60_000;

/** Selecting is expensive, so it is done again only when the votes have changed. */
export function count({ rejectedBy }: Pending, round: Round): Counted {
  const votes = candidatesIn(round)
    .filter(({ check }) => check?.status === "valid")
    .filter(
      ({ candidate: { header } }) => !(header.verdict?.approved && rejectedBy.includes(header.executor)),
    );
  const last = round.counted;
  if (
    last?.votes.length === votes.length &&
    last.votes.every(({ record }, index) => record === votes[index]?.record)
  )
    return last;
  return {
    votes,
    selection: selectCandidate(
      round.offeredTo,
      votes.map(({ candidate }) => candidate),
    ),
  };
}

export function evaluate(
  { tries }: Pending,
  {
    assignment,
    ballots,
    openedAt,
    offeredTo: executors,
    counted: { votes, selection },
  }: Round & { counted: Counted },
  { present, settings }: Pick<View, "present" | "settings">,
  hasPassed: (time: number) => boolean,
): Evaluation {
  const majority = majorityOf(executors);
  const answers = executors.flatMap((executor) => ballots.get(executor) ?? []);
  const checking = answers.filter((ballot) => "candidate" in ballot && !ballot.check).length;
  const expected = checking + executors.filter((it) => !ballots.has(it) && present.has(it)).length;

  if (selection) {
    const mayChange = expected >= (selection.shortOfUnattended ?? Infinity);
    const waitsUntil = mayChange
      ? openedAt + settings.jobTimeoutMs / 2
      : Math.max(...votes.map(({ at }) => at)) + settings.graceMs;
    return expected > 0 && !hasPassed(waitsUntil) ? { status: "running" } : { status: "chosen", selection };
  }

  const failures = answers.filter((ballot) => "reason" in ballot);
  const finals = failures.filter(({ final }) => final);
  if (finals[0] && executors.length - finals.length < majority)
    return { status: "failed", reason: finals[0].reason };

  const isSplit = votes.filter(({ candidate }) => !candidate.header.verdict).length >= majority;
  if (hasPassed(openedAt + settings.jobTimeoutMs)) return { status: "needs-job", isSplit };
  const round = Math.min(assignment.job.round, tries);
  const pauseMs = backoffMs(round - 1, { firstMs: settings.retryMs, maxMs: LONGEST_BACKOFF_MS });
  const isDue = (): boolean => hasPassed(Math.max(...answers.map(({ at }) => at)) + pauseMs);
  if (expected > 0) {
    // An executor may never answer. If a second try by those that failed would do, nobody waits for it.
    const passing = failures.length - finals.length;
    const isWorthRetrying = checking === 0 && passing > 0 && votes.length + passing >= majority;
    return { status: isWorthRetrying && isDue() ? "needs-job" : "running" };
  }

  // One whose model failed may settle it in the next job. After that, nobody waits for it.
  const areAllVotes = votes.length === answers.length;
  if (isSplit) return { status: isDue() ? "needs-job" : "backing-off", isSplit: areAllVotes || round > 1 };

  // Those who have answered could only make a quorum by answering differently.
  const needsAbsent = answers.length < majority || (answers.length < executors.length && areAllVotes);
  return { status: !needsAbsent && isDue() ? "needs-job" : "backing-off" };
}
