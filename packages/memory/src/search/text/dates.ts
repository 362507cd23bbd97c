/** Seconds since 1970, the end excluded. */
export type Period = { from: number; to: number };

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const MONTH = `(?<month>${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join("|")})\\.?`;
const DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
const YEAR = "(?<year>(?:19|20)\\d\\d)";

/** Most exact first. A month or a year alone needs a preposition: "may" is also a verb, and 2000 an amount. */
const FORMS = [
  `${YEAR}[-/年](?<month>\\d\\d?)(?:[-/月](?<day>\\d\\d?))?`,
  `${DAY} (?:of )?${MONTH},? ?${YEAR}`,
  `${MONTH} ${DAY}, ?${YEAR}`,
  `${MONTH} ${DAY} ${YEAR}`,
  `${MONTH},? (?:of )?${YEAR}`,
  `${MONTH} ${DAY}`,
  `on (?:the )?${DAY} (?:of )?${MONTH}`,
  `(?:in|during|of|last) ${MONTH}`,
  `(?:in|during|of) ${YEAR}`,
].map((form) => new RegExp(`\\b${form}\\b`, "i"));

/** The day, month or year that `text` names, in UTC. With no year, it is the last such date up to `now`. */
export function periodIn(text: string, now: number): Period | undefined {
  const named = FORMS.map((form) => form.exec(text)?.groups).find(Boolean);
  if (!named) return undefined;
  const inYear = (year: number): Period => {
    const at = (...date: [number, number, number?]): number => Date.UTC(...date) / 1_000;
    if (named.month === undefined) return { from: at(year, 0), to: at(year + 1, 0) };
    const month = monthOf(named.month);
    if (named.day === undefined) return { from: at(year, month), to: at(year, month + 1) };
    return { from: at(year, month, Number(named.day)), to: at(year, month, Number(named.day) + 1) };
  };
  if (named.year !== undefined) return inYear(Number(named.year));
  const year = new Date(now * 1_000).getUTCFullYear();
  return inYear(year).from <= now ? inYear(year) : inYear(year - 1);
}

function monthOf(word: string): number {
  return /^\d/.test(word)
    ? Number(word) - 1
    : MONTHS.findIndex((name) => name.startsWith(word.toLowerCase()));
}
