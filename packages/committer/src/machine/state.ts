// What one member holds of one agent's requests. It changes only through `apply` and `next`, which return a new one.
// Times are in milliseconds on the member's own clock. They order its waiting, and are never stored.

import {
  type Answer,
  type Assignment,
  type Candidate,
  type Check,
  type Drafted,
  hashRecord,
  type Job,
  type Request,
  type Selection,
} from "@quorate/protocol";
import type { Refusal } from "@quorate/validation";
import type { Address, Hash } from "viem";
import type { Ending } from "./ending.ts";

export type State = Readonly<{
  /** In the order of arrival. */
  requests: ReadonlyMap<Hash, Pending>;
  /** Since when each piece of work has waited for a leader, without a break. */
  waitingSince: ReadonlyMap<string, number>;
  /** This member's tries at a certificate that have failed in a row. `endedAt` is infinite while one runs. */
  signing: { failures: number; endedAt: number };
}>;

export type Pending = Readonly<{
  id: Hash;
  request: Request;
  /** Its length as JSON. */
  characters: number;
  /** The landed block at which it was admitted. No earlier view may refuse it. */
  admittedAt: number;
  receivedAt: number;
  /** Oldest first. */
  rounds: readonly Round[];
  /** How many jobs this member has seen for it, which unlike a job's round is not a leader's word. */
  tries: number;
  /** Executors whose approval no longer counts. */
  rejectedBy: readonly Address[];
  /** Whether this member has itself seen the executors fail to agree on what to do. */
  wasSplit?: boolean | undefined;
  /** The lines that it has seen a majority draft, where executors drafted different runs. */
  drafted?: Drafted | undefined;
  /** Why this member would commit a request that was made on chain as refused. */
  refusal?: Refusal | undefined;
  /** The view in which the chain was last asked about it. */
  readIn?: string;
  /** The history's head, while it has a winner that can be committed on that. */
  chosenOn?: Hash | undefined;
  /** This member's last try at opening a job for it, until one opens. */
  opening?: { view: string; at: number } | undefined;
}>;

/** One job for a request, and the answers to it. */
export type Round = Readonly<{
  id: Hash;
  assignment: Assignment;
  openedAt: number;
  ballots: ReadonlyMap<Address, Ballot>;
  /** What this member last found the job to be, in which view and when. */
  checked?: { status: Check["status"]; view: string; at: number };
  /** The ballots that count, and what they select. */
  counted?: Counted;
  /** The agent's executors while the job could still be signed for, and otherwise nobody. */
  offeredTo: readonly Address[];
}>;

/** `verifiedAt` is infinite while the candidate is being verified. */
export type CandidateBallot = Readonly<{
  candidate: Candidate;
  record: Hash;
  check?: Check;
  verifiedAt: number;
  at: number;
}>;
export type Ballot = CandidateBallot | Readonly<{ reason: string; final: boolean; at: number }>;

export type Admitted = { type: "admitted"; requestId: Hash } & Pick<
  Pending,
  "request" | "characters" | "admittedAt" | "rejectedBy" | "refusal"
>;

export type Counted = { votes: readonly CandidateBallot[]; selection: Selection | undefined };

/** What a restart must not undo. Each is stored before it is applied. */
export type StoredEvent = { requestId: Hash } & (
  | Admitted
  | { type: "job-opened"; jobId: Hash; job: Job }
  | { type: "job-dropped"; jobId: Hash }
  | { type: "answered"; jobId: Hash; executor: Address; answer: Answer }
  | { type: "ended"; ending: Ending }
);

export type Event =
  | StoredEvent
  | { type: "verified"; requestId: Hash; jobId: Hash; executor: Address; check: Check }
  | { type: "certified" | "not-certified" };

export const emptyState: State = {
  requests: new Map(),
  waitingSince: new Map(),
  signing: { failures: 0, endedAt: -Infinity },
};

export function apply(state: State, event: Event, now: number): State {
  if (!("requestId" in event)) {
    const failures = event.type === "certified" ? 0 : state.signing.failures + 1;
    return { ...state, signing: { failures, endedAt: failures > 0 ? now : -Infinity } };
  }
  const requests = new Map(state.requests);
  const { requestId: id } = event;
  const pending = requests.get(id);
  if (event.type === "ended") requests.delete(id);
  else if (pending) requests.set(id, update(pending, event, now));
  else if (event.type === "admitted") {
    const { type: _, requestId: __, ...admitted } = event;
    requests.set(id, { ...admitted, id, receivedAt: now, rounds: [], tries: 0 });
  }
  return { ...state, requests };
}

function update(pending: Pending, event: Event, now: number): Pending {
  const { request, rounds, tries } = pending;
  const withBallot = ({ jobId, executor }: { jobId: Hash; executor: Address }, ballot: Ballot): Round[] =>
    rounds.map((it) =>
      it.id === jobId ? { ...it, ballots: new Map(it.ballots).set(executor, ballot) } : it,
    );

  switch (event.type) {
    case "job-opened": {
      const assignment = { job: event.job, request };
      const round = { id: event.jobId, assignment, openedAt: now, ballots: new Map(), offeredTo: [] };
      return { ...pending, rounds: [...rounds, round], tries: tries + 1, opening: undefined };
    }
    case "job-dropped":
      return { ...pending, rounds: rounds.filter(({ id }) => id !== event.jobId) };
    case "answered": {
      const { answer } = event;
      const ballot =
        "candidate" in answer
          ? { ...answer, record: hashRecord(answer.candidate), verifiedAt: -Infinity }
          : answer;
      return {
        ...pending,
        rejectedBy: rejectorsAfter(pending, event),
        rounds: withBallot(event, { ...ballot, at: now }),
      };
    }
    case "verified": {
      const ballot = roundIn(pending, event.jobId)?.ballots.get(event.executor);
      return ballot
        ? { ...pending, rounds: withBallot(event, { ...ballot, check: event.check, verifiedAt: now }) }
        : pending;
    }
    default:
      return pending;
  }
}

export function rejectorsAfter(
  { rejectedBy }: Pending,
  { executor, answer }: { executor: Address; answer: Answer },
): readonly Address[] {
  const rejects = "candidate" in answer && answer.candidate.header.verdict?.approved === false;
  return rejects && !rejectedBy.includes(executor) ? [...rejectedBy, executor] : rejectedBy;
}

export function roundIn(pending: Pending | undefined, jobId: Hash): Round | undefined {
  return pending?.rounds.find(({ id }) => id === jobId);
}

export function candidatesIn(round: Pick<Round, "ballots"> | undefined): CandidateBallot[] {
  return [...(round?.ballots.values() ?? [])].filter((ballot) => "candidate" in ballot);
}

export function nextRound({ rounds }: Pending): number {
  return Math.max(0, ...rounds.map(({ assignment }) => assignment.job.round)) + 1;
}
