import { AMOUNT, DUE, FILLER, matcher, TOTAL, WITH_TAX } from "./vocabulary.ts";

/** A label's rank: how certainly it marks the amount due. */
export const ranks = { none: 0, amount: 1, total: 2, gross: 3, due: 4 };

const KNOWN = [WITH_TAX, DUE, TOTAL, FILLER, AMOUNT];
const isDue = matcher(DUE);
const isTotal = matcher(TOTAL);
const isAmount = matcher(AMOUNT);
const isGross = matcher(WITH_TAX);
const known = KNOWN.map((pattern) => new RegExp(pattern, "gu"));

/**
 * The rank of a folded label. One word that is not known makes it none, so `Total before tax` and
 * `Previous balance due` need no rule of their own, in any language.
 */
export function rankOf(label: string): number {
  if (
    label.length > 120 ||
    /[\p{L}\p{N}]/u.test(known.reduce((rest, words) => rest.replace(words, " "), label))
  )
    return ranks.none;
  // In French, "du" is also "of the".
  if (isDue(label.replace(/\bdu (?=\p{L})/gu, ""))) return ranks.due;
  if (!isTotal(label) && !isAmount(label)) return ranks.none;
  if (isGross(label)) return ranks.gross;
  return isTotal(label) ? ranks.total : ranks.amount;
}
