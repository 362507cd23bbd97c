import { quote } from "@quorate/home/parse/typed";
import { invalidInput } from "@quorate/protocol";

const DAY_SECONDS = 86_400;

const dayOf = (time: string | number): string => new Date(time).toJSON()?.slice(0, 10);

/** The first and last second of a UTC day, or the one second of a time with its zone. */
export function parseDate(typed: string): { first: number; last: number } {
  const text = typed.trim();
  const [, day, time] =
    /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/.exec(text) ?? [];
  const first = Math.floor(Date.parse(text) / 1_000);
  // A date that does not exist, such as 30 February, would roll over.
  if (day && dayOf(day) === day && !Number.isNaN(first))
    return { first, last: time ? first : first + DAY_SECONDS - 1 };
  throw invalidInput(`${quote(typed)} is not a date. Write the year, month and day, such as 2030-01-31.`);
}

/** The UTC day of a date or a time. */
export function parseDay(typed: string): string {
  return dayOf(parseDate(typed).first * 1_000);
}
