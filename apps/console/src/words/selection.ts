import type { Header, Vote } from "@quorate/protocol";

/** What the winner needed, which holds for every record on chain. */
export function describeQuorum({ verdict }: Pick<Header, "verdict">): string {
  if (!verdict) return "An answer needs valid candidates from a majority of the agent's executors.";
  return verdict.approved
    ? "An approval needs a majority of the agent's executors to approve the same action and bounds."
    : "A rejection needs half of the agent's executors to reject.";
}

/** Why the winner won, as far as one member's votes bear it out. */
export function describeChoice(winner: Vote | undefined, votes: readonly Vote[]): string {
  if (!winner) return "This member never saw the candidate that won.";
  const { round, approved, divergence } = winner;
  const rivals = votes.filter(
    (it) => it !== winner && it.round === round && it.approved === approved && it.divergence !== undefined,
  );
  if (divergence === undefined) return "This member did not compare the winner with the others.";
  if (rivals.length === 0) return "This member saw no other candidate that agreed with the winner.";
  const closest = Math.min(...rivals.map((it) => it.divergence ?? 1));
  if (divergence < closest)
    return "Of the candidates that agreed, the winner's words were closest to the others'.";
  if (divergence === closest)
    return "The closest candidates were tied, and ties go round the executors in turn.";
  return "By this member's figures another was closer. The leader chose among those that it had in time and that could win, which may have been fewer.";
}
