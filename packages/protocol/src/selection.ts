import type { Address } from "viem";
import { countWords, divergence, type WordCounts } from "./divergence.ts";
import { canonicalJson } from "./encoding.ts";
import { groupBy } from "./group.ts";
import { type Candidate, responseOf } from "./record.ts";

export type Selection = {
  readonly winner: Candidate;
  /** The candidates that agreed with the winner, itself included. They are enough to select it again. */
  agreeing: Candidate[];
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
  const agreeing = findQuorum(executors, votes);
  let winner: Candidate | undefined;
  // Members ask often whether there is a quorum, and seldom who won, which costs far more to find.
  return (
    agreeing && {
      agreeing,
      get winner() {
        winner ??= leastSurprising(executors, agreeing);
        return winner;
      },
    }
  );
}

function findQuorum(executors: readonly Address[], votes: Candidate[]): Candidate[] | undefined {
  const rejections = votes.filter(({ header }) => header.verdict?.approved === false);
  if (rejections.length >= executors.length / 2) return rejections;

  const majority = majorityOf(executors);
  const answers = votes.filter(({ header }) => !header.verdict);
  if (answers.length >= majority) {
    // An answer that proposes something wins only with a majority for that very proposal.
    const groups = [...groupBy(answers, ({ header }) => header.proposes)];
    const backed = groups.find(([, group]) => group.length >= majority);
    return backed?.[1] ?? (groups.some(([proposes]) => proposes === undefined) ? answers : undefined);
  }

  // Approvals agree when they would put the same thing on chain.
  const approvals = groupBy(
    votes.filter(({ header }) => header.verdict?.approved),
    ({ header }) => canonicalJson({ ...header.verdict, needsHuman: undefined }),
  );
  const approving = [...approvals.values()].find((group) => group.length >= majority);
  const unattended = approving?.filter(({ header }) => !header.verdict?.needsHuman) ?? [];
  return unattended.length >= majority ? unattended : approving;
}

/** The lowest divergence from the others wins. Ties go round the executors as the history grows. */
function leastSurprising(executors: readonly Address[], agreeing: Candidate[]): Candidate {
  // Where the quorum needs an approval that waits for a person, the winner must wait too.
  const waits = agreeing.some(({ header }) => header.verdict?.needsHuman);
  const proposals = new Set(agreeing.map(({ header }) => header.proposes));
  const counts = new Map(
    [...new Set(agreeing.map(responseOf))].map((text) => [text, countWords(text ?? "")]),
  );
  const texts = agreeing.map((candidate) => ({
    candidate,
    words: counts.get(responseOf(candidate)) as WordCounts,
  }));
  const size = executors.length;
  return texts
    .filter(({ candidate }) => !waits || candidate.header.verdict?.needsHuman)
    .filter(({ candidate }) => proposals.size === 1 || candidate.header.proposes === undefined)
    .map(({ candidate, words }) => ({
      candidate,
      surprise: texts.reduce((sum, other) => sum + divergence(words, other.words), 0n),
      turn:
        (executors.indexOf(candidate.header.executor) + size - (candidate.header.job.basis % size)) % size,
    }))
    .reduce((best, next) =>
      next.surprise < best.surprise || (next.surprise === best.surprise && next.turn < best.turn)
        ? next
        : best,
    ).candidate;
}
