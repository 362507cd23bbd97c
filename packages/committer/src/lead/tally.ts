import { majorityOf, type Selection, type Settings, selectCandidate } from "@quorate/protocol";
import type { Address } from "viem";
import type { Ballot } from "../pool/pending.ts";

/** Where a job stands. */
export type Tally = {
  /** Whether a majority has answered, none can win, and nobody is still to come who could settle it. */
  isSplit?: boolean;
} & (
  | { status: "chosen"; selection: Selection }
  /** Answers are on their way. */
  | { status: "running" }
  /** No answer is on its way, and another job would not help yet. Other requests may go first. */
  | { status: "resting" }
  /** It is time for another job. */
  | { status: "spent" }
  | { status: "hopeless"; reason: string }
);

const LONGEST_REST_MS = 60_000;

export function tally(count: {
  executors: readonly Address[];
  ballots: ReadonlyMap<Address, Ballot>;
  rejectedBy: ReadonlySet<Address>;
  isPresent(executor: Address): boolean;
  round: number;
  openedAt: number;
  now: number;
  settings: Pick<Settings, "graceMs" | "retryMs" | "jobTimeoutMs">;
}): Tally {
  const { executors, ballots, rejectedBy, isPresent, round, openedAt, now, settings } = count;
  const majority = majorityOf(executors);
  const cast = executors.flatMap((executor) => ballots.get(executor) ?? []);
  const votes = cast
    .filter((ballot) => "candidate" in ballot)
    .filter(({ check }) => check?.status === "valid")
    .filter(({ candidate: { header } }) => !(header.verdict?.approved && rejectedBy.has(header.executor)));
  const checking = cast.filter((ballot) => "candidate" in ballot && !ballot.check).length;
  const expected = checking + executors.filter((it) => !ballots.has(it) && isPresent(it)).length;
  const [isChecking, expectsMore] = [checking > 0, expected > 0];

  const candidates = votes.map(({ candidate }) => candidate);
  const selection = selectCandidate(executors, candidates);
  if (selection) {
    const mayChange = expected >= (selection.shortOfUnattended ?? Number.POSITIVE_INFINITY);
    const waitsUntil = mayChange
      ? openedAt + settings.jobTimeoutMs / 2
      : Math.max(...votes.map(({ at }) => at)) + settings.graceMs;
    return expectsMore && now < waitsUntil ? { status: "running" } : { status: "chosen", selection };
  }

  const finals = cast.filter((ballot) => "reason" in ballot).filter(({ final }) => final);
  const [final] = finals;
  if (final && executors.length - finals.length < majority)
    return { status: "hopeless", reason: final.reason };

  const isSplit = candidates.filter(({ header }) => !header.verdict).length >= majority;
  if (now - openedAt >= settings.jobTimeoutMs) return { status: "spent", isSplit };
  const restMs = Math.min(settings.retryMs * 2 ** (round - 1), LONGEST_REST_MS);
  const hasRested = now >= Math.max(...cast.map(({ at }) => at)) + restMs;
  if (expectsMore) {
    // An executor may never answer. If a second try by those that failed would do, nobody waits for it.
    const failures = cast.filter((ballot) => "reason" in ballot).length - finals.length;
    const isWorthRetrying = !isChecking && failures > 0 && votes.length + failures >= majority;
    return { status: isWorthRetrying && hasRested ? "spent" : "running" };
  }

  // One whose model failed may settle it in the next job. After that, nobody waits for it.
  if (isSplit)
    return { status: hasRested ? "spent" : "resting", isSplit: votes.length === cast.length || round > 1 };

  // Those who have answered could only make a quorum by answering differently.
  const needsAbsent =
    cast.length < majority || (cast.length < executors.length && votes.length === cast.length);
  return !needsAbsent && hasRested ? { status: "spent" } : { status: "resting" };
}
