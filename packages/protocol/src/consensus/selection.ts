import type { Address } from "viem";
import { canonicalJson } from "../base/encoding.ts";
import { groupBy } from "../base/group.ts";
import { type Candidate, responseOf } from "../history/record.ts";
import { countWords, divergence, type WordCounts } from "./divergence.ts";
import { settleDrafts } from "./drafts.ts";
import { footprintOf } from "./effects.ts";

export type Selection = {
  readonly winner: Candidate;
  /** The candidates that support the winner, itself included. They are enough to select it again. */
  agreeing: Candidate[];
  /** How many more approvals would let it run unattended, if it waits for a person on a minority's word. */
  shortOfUnattended?: number;
};

/** How many of an agent's executors make a majority. */
export function majorityOf(executors: readonly Address[]): number {
  return Math.floor(executors.length / 2) + 1;
}

/**
 * Chooses among the valid candidates of one job, or gives `undefined` while there is no quorum.
 * An answer or an approval needs a majority of the listed executors, and a rejection needs half.
 */
export function selectCandidate(
  executors: readonly Address[],
  candidates: readonly Candidate[],
): Selection | undefined {
  // An executor that signed two candidates for one job has no vote.
  const votes = executors.flatMap((executor) => {
    const own = candidates.filter(({ header }) => header.executor === executor);
    return own.length === 1 ? own : [];
  });
  const quorum = findQuorum(executors, votes);
  if (!quorum) return undefined;
  const { eligible, ...rest } = quorum;
  let winner: Candidate | undefined;
  // Members ask often whether there is a quorum, and seldom who won, which costs far more to find.
  return {
    ...rest,
    get winner() {
      winner ??= leastSurprising(executors, rest.agreeing, eligible);
      return winner;
    },
  };
}

/** `eligible` are those of `agreeing` that may win. */
type Quorum = Omit<Selection, "winner"> & { eligible: Candidate[] };

/** The addresses in a candidate's words that neither its asker, a source nor a majority gave. */
function countStrayAddresses(candidate: Candidate, among: readonly Candidate[], majority: number): number {
  const isBacked = (address: string): boolean =>
    among.filter((other) => footprintOf(other).text.includes(address)).length >= majority;
  return footprintOf(candidate).addresses.filter((address) => !isBacked(address)).length;
}

/**
 * An answer may win if, on each thing that any answer does, a majority does as it does. Executors that have not
 * answered count on neither side, so leaving a candidate out can delay a proposal and never defeat it.
 */
function findAnswers(answers: Candidate[], majority: number): Quorum | undefined {
  // Their lines are settled one by one, in another job, which also tells the asker of those that fall.
  const job = answers[0]?.header.job;
  if (!job?.drafted && settleDrafts(answers, majority)) return undefined;
  const doing = (effect: string): number =>
    answers.filter((it) => footprintOf(it).effects.has(effect)).length;
  const effects = [...new Set(answers.flatMap((it) => [...footprintOf(it).effects]))];
  const backed = answers.filter((answer) =>
    effects.every(
      (effect) =>
        (footprintOf(answer).effects.has(effect) ? doing(effect) : answers.length - doing(effect)) >=
        majority,
    ),
  );
  // A response is remembered too. If executors disagree, the best of them is chosen.
  const eligible = backed.filter(
    (it) => it.header.job.split || countStrayAddresses(it, answers, majority) === 0,
  );
  return eligible.length > 0 ? { agreeing: answers, eligible } : undefined;
}

function findQuorum(executors: readonly Address[], votes: Candidate[]): Quorum | undefined {
  const rejections = votes.filter(({ header }) => header.verdict?.approved === false);
  if (rejections.length >= executors.length / 2) return { agreeing: rejections, eligible: rejections };

  const majority = majorityOf(executors);
  const answers = votes.filter(({ header }) => !header.verdict);
  if (answers.length >= majority) return findAnswers(answers, majority);

  // Approvals agree when they would put the same thing on chain.
  const approvals = groupBy(
    votes.filter(({ header }) => header.verdict?.approved),
    ({ header }) => canonicalJson({ ...header.verdict, needsHuman: undefined }),
  );
  const approving = [...approvals.values()].find((group) => group.length >= majority);
  if (!approving) return undefined;
  const unattended = approving.filter(({ header }) => !header.verdict?.needsHuman);
  if (unattended.length >= majority) return { agreeing: unattended, eligible: unattended };
  // Where the quorum needs an approval that waits for a person, the winner must wait too.
  const eligible = approving.filter(({ header }) => header.verdict?.needsHuman);
  return { agreeing: approving, eligible, shortOfUnattended: majority - unattended.length };
}

/**
 * The winner has the fewest addresses, and then the fewest words in its notes, that are its own invention. Then it
 * has the lowest divergence from the others. Ties are broken round-robin, by the history's length.
 */
function leastSurprising(
  executors: readonly Address[],
  agreeing: Candidate[],
  eligible: Candidate[],
): Candidate {
  const counts = new Map(
    [...new Set(agreeing.map(responseOf))].map((text) => [text, countWords(text ?? "")]),
  );
  const wordsOf = (candidate: Candidate): WordCounts => counts.get(responseOf(candidate)) as WordCounts;
  const [size, majority] = [executors.length, majorityOf(executors)];
  const isShared = (word: string): boolean =>
    agreeing.filter((other) => footprintOf(other).words.includes(word)).length >= majority;
  const ranks = (candidate: Candidate): (number | bigint)[] => [
    countStrayAddresses(candidate, agreeing, majority),
    footprintOf(candidate).words.filter((word) => !isShared(word)).length,
    agreeing.reduce((sum, other) => sum + divergence(wordsOf(candidate), wordsOf(other)), 0n),
    (executors.indexOf(candidate.header.executor) + size - (candidate.header.job.basis % size)) % size,
  ];
  return eligible
    .map((candidate) => ({ candidate, ranks: ranks(candidate) }))
    .reduce((best, next) => {
      const first = next.ranks.findIndex((rank, index) => rank !== best.ranks[index]);
      return (next.ranks[first] ?? 0) < (best.ranks[first] ?? 0) ? next : best;
    }).candidate;
}
