import type { Lobe } from "../lobe.ts";
import { answer } from "./answer.ts";
import { decide } from "./decide.ts";
import { takeTurn } from "./team.ts";
import { BYLINE } from "./wording.ts";

/** `builtin:rules`: decides from the simulation and the definition's `rules`, and answers by quoting memory. */
export const rulesLobe: Lobe = async (turn) => {
  const { proposal, turn: team } = turn.request;
  const text = await (proposal ? decide(turn, proposal) : team ? takeTurn(turn, team) : answer(turn));
  return { text: `${text}\n${BYLINE}` };
};
