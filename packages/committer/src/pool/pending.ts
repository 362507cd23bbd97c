import type { Refusal } from "@quorate/jobs";
import {
  type Answer,
  type Assignment,
  type Candidate,
  type Check,
  errorCodes,
  hashRecord,
  type Job,
  jobIdOf,
  meanDivergences,
  type Request,
  responseOf,
  Vote,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { z } from "zod";

// Times in this file are `performance.now()`. They order this node's own waiting, and are never stored.

export type CandidateBallot = {
  candidate: Candidate;
  record: Hash;
  /** What this node found, once it has looked. */
  check?: Check;
  at: number;
};

export type Ballot = CandidateBallot | { reason: string; final: boolean; at: number };

/** One job for a request, and the answers to it. */
export type Round = {
  id: Hash;
  assignment: Assignment;
  openedAt: number;
  ballots: Map<Address, Ballot>;
  /** The agent's executors while the job could still be signed for, and otherwise nobody. */
  offeredTo: readonly Address[];
};

export type Pending = {
  id: Hash;
  request: Request;
  /** Its length as JSON. */
  characters: number;
  /** Whether this member has itself seen the executors fail to agree on what to do. */
  wasSplit?: boolean;
  /** The landed block at which it was admitted. No earlier view may refuse it. */
  admittedAt: number;
  receivedAt: number;
  /** Oldest first. */
  rounds: Round[];
  /** How many jobs this member has seen for it, which unlike a job's round is not a leader's word. */
  tries: number;
  /** Executors whose approval no longer counts. */
  rejectedBy: Set<Address>;
  /** Why this member would commit a request that was made on chain as refused. */
  refusal?: Refusal;
};

const votes = z.array(Vote);

export const Ending = z.discriminatedUnion("status", [
  z.object({ status: z.literal("committed"), votes }),
  z.object({ status: z.literal("expired"), votes }),
  z.object({ status: z.literal("refused"), votes, code: z.enum(errorCodes), reason: z.string() }),
]);
export type Ending = z.output<typeof Ending>;

/** Who may read a request and its answer: its asker, and whoever asked the question that set it off. */
export function askersOf({ asker, origin }: Request): Address[] {
  return origin.kind === "directive" ? [asker, origin.cause.header.asker] : [asker];
}

export function roundOf(job: Job, request: Request): Round {
  const openedAt = performance.now();
  return { id: jobIdOf(job), assignment: { job, request }, openedAt, ballots: new Map(), offeredTo: [] };
}

export function ballotOf(answer: Answer): Ballot {
  const at = performance.now();
  return "candidate" in answer ? { ...answer, record: hashRecord(answer.candidate), at } : { ...answer, at };
}

export function votesOf({ rounds }: Pending): Vote[] {
  return rounds.flatMap(({ assignment, ballots }) =>
    [...ballots].map(([executor, ballot]): Vote => {
      const { round } = assignment.job;
      if ("reason" in ballot) return { executor, round, status: "failed", reason: ballot.reason };
      const { record, candidate, check = { status: "unchecked" } } = ballot;
      const { verdict } = candidate.header;
      return { executor, round, record, ...(verdict && { approved: verdict.approved }), ...check };
    }),
  );
}

/** The votes, with the divergence of each candidate that was not faulted. The texts are about to be dropped. */
export function comparedVotesOf(pending: Pending): Vote[] {
  const divergences = new Map<Hash | undefined, number | undefined>();
  for (const { ballots } of pending.rounds) {
    const standing = [...ballots.values()].flatMap((it) =>
      "candidate" in it && (it.check?.status ?? "valid") === "valid" ? [it] : [],
    );
    for (const group of Map.groupBy(standing, (it) => it.candidate.header.verdict?.approved).values()) {
      const means = meanDivergences(group.map(({ candidate }) => responseOf(candidate) ?? ""));
      for (const [index, { record }] of group.entries()) divergences.set(record, means[index]);
    }
  }
  return votesOf(pending).map((vote) => ({ ...vote, divergence: divergences.get(vote.record) }));
}
