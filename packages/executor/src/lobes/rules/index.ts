import type { Lobe } from "../lobe.ts";
import { answer } from "./answer.ts";
import { decide } from "./decide.ts";
import { BYLINE } from "./wording.ts";

/** `builtin:rules`: decides from the simulation and the definition's `rules`, and answers by quoting memory. */
export const rulesLobe: Lobe = async (turn) => {
  const { proposal } = turn.request;
  const text = proposal ? await decide(turn, proposal) : await answer(turn);
  return { text: `${text}\n${BYLINE}` };
};
