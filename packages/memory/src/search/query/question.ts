import { type Period, periodIn } from "../text/dates.ts";
import { termsOf } from "../text/terms.ts";

/** What a search looks for. */
export type Question = { terms: string[]; period?: Period; asksWhen: boolean };

/** Of a longer request, only this much is searched for, half from each end. */
const MAX_LENGTH = 2_000;

export function shorten(text: string): string {
  if (text.length <= MAX_LENGTH) return text;
  return `${text.slice(0, MAX_LENGTH / 2)} ${text.slice(-MAX_LENGTH / 2)}`;
}

/** `now` is when the history ends. */
export function questionOf(text: string, now: number): Question {
  return {
    terms: [...termsOf(text).keys()],
    period: periodIn(text, now),
    asksWhen: /^\s*(?:when|how long)\b/i.test(text),
  };
}

/** A model takes a name for the subject, and would find the greetings to Alice instead of what she said. */
export function withoutNames(text: string, names: ReadonlySet<string>): string {
  const isName = (word: string): boolean => [...termsOf(word).keys()].some((term) => names.has(term));
  const rest = text.replace(/[\p{L}\p{N}]+(?:['’]s)?/gu, (word) => (isName(word) ? "" : word));
  return termsOf(rest).size > 0 ? rest.replace(/\s+/g, " ") : text;
}
