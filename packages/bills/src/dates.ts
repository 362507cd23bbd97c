import { fold } from "./vocabulary.ts";

const LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl", "ru"];

const months = new Map(
  LANGUAGES.flatMap((language) =>
    (["long", "short"] as const).flatMap((month) => {
      // With a day beside it, a Russian month takes the case that dates use.
      const format = new Intl.DateTimeFormat(language, { day: "numeric", month, timeZone: "UTC" });
      return Array.from({ length: 12 }, (_, index): [string, number] => {
        const name = format.formatToParts(Date.UTC(2000, index)).find(({ type }) => type === "month");
        return [fold(name?.value ?? "").replace(".", ""), index + 1];
      });
    }),
  ).filter(([name]) => /^\D+$/.test(name)),
);
export const MONTH = `(?:${[...months.keys()].join("|")})`;

/** A date in folded text. */
export const DATE = `(?<!\\d[.,]?)(?:${[
  String.raw`\d{4}(?:-\d\d?-|/\d\d?/|\.\d\d?\.)\d\d?`,
  String.raw`\d{4} ?年 ?\d\d? ?月 ?\d\d? ?日`,
  String.raw`\d\d?(?:-\d\d?-|/\d\d?/|\.\d\d?\.)(?:\d{4}|\d\d)`,
  String.raw`\d\d?(?:st|nd|rd|th|er|\.)?[ -](?:de )?${MONTH}\.?,?[ -](?:de )?\d{4}`,
  String.raw`${MONTH}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}`,
].join("|")})(?!\\d)`;

/** The days that a date could mean, in ISO 8601. Only `03/04/2027` and its like have several. */
export function readingsOf(date: string, { mayBeYearFirst = false } = {}): string[] {
  const [a = 0, b = 0, c = 0] = (date.match(/\d+/g) ?? []).map(Number);
  const named = date
    .match(/\p{L}+/gu)
    ?.map((word) => months.get(word))
    .find(Boolean);
  const year = c < 100 ? 2000 + c : c;
  const dayFirst = [year, b, a];
  const orders = named
    ? [[b, named, a]]
    : a > 31
      ? [[a < 100 ? 2000 + a : a, b, c]]
      : date.includes(".")
        ? [dayFirst]
        : [dayFirst, [year, a, b]];
  if (mayBeYearFirst && !named && a <= 31 && c < 100) orders.push([2000 + a, b, c]);
  return orders.flatMap(([y = 0, month = 0, day = 0]) => {
    const time = new Date(Date.UTC(y, month - 1, day));
    return time.getUTCMonth() === month - 1 ? [time.toISOString().slice(0, 10)] : [];
  });
}
