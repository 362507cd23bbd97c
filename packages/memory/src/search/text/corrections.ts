import { termsOf } from "./terms.ts";

const CHANGE =
  /\b(?:from (?:now|today|tomorrow|next|this)|as of|starting|now|instead|rather than|no longer|any ?more|actually|correction|i meant|make (?:that|it)|scratch that|new|(?:chang|mov|rais|lower|reduc|increas|decreas|updat|replac|switch)ed|(?:went|gone) (?:up|down))\b|[,;(–—-] ?not\b/i;

/** Words of change, and those that any two statements about money share. */
const GENERAL = new Set(
  termsOf(
    `today tomorrow next start instead rather longer anymore actually correction meant make scratch sorry new
    change move raise lower reduce increase decrease update replace switch went gone pay paid payment give get
    send cost fee price amount invoice bill due day week month year monthly weekly yearly usdc eurc eth dollar euro`,
  ).keys(),
);

function subjectsAndFigures(text: string): [subjects: Set<string>, figures: Set<string>] {
  const terms = [...termsOf(text).keys()].filter((term) => !GENERAL.has(term));
  const figures = new Set(terms.filter((term) => /\d/.test(term)));
  return [new Set(terms).difference(figures), figures];
}

/** Only a text that does so can correct another. */
export function saysChanged(text: string): boolean {
  return CHANGE.test(text);
}

/**
 * Whether a later statement reads as a correction of an earlier one: it says, in English, that something has
 * changed, and it is about the same thing. It may share no word with a question that the earlier one answers.
 */
export function corrects(later: string, earlier: string): boolean {
  if (!saysChanged(later)) return false;
  const [subjects, figures] = subjectsAndFigures(later);
  const [oldSubjects, oldFigures] = subjectsAndFigures(earlier);
  // "Make that 350, not 300" names no subject, and is known by the figure that it replaces.
  if (subjects.size === 0) return !figures.isDisjointFrom(oldFigures);
  return !subjects.isDisjointFrom(oldSubjects) && (oldFigures.size === 0 || figures.size > 0);
}
