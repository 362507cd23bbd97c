// What is kept of a request once it has left the state machine.
import { errorCodes, meanDivergences, type Request, responseOf, Vote } from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { z } from "zod";
import { candidatesIn, type Pending } from "./state.ts";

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
  for (const round of pending.rounds) {
    const sound = candidatesIn(round).filter(({ check }) => (check?.status ?? "valid") === "valid");
    for (const group of Map.groupBy(sound, (it) => it.candidate.header.verdict?.approved).values()) {
      const means = meanDivergences(group.map(({ candidate }) => responseOf(candidate) ?? ""));
      for (const [index, { record }] of group.entries()) divergences.set(record, means[index]);
    }
  }
  return votesOf(pending).map((vote) => ({ ...vote, divergence: divergences.get(vote.record) }));
}
