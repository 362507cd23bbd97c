// The slots of a schedule. Times are in seconds since 1970.
import { Cron } from "croner";
import { createCache, keepOnErasure, memo } from "../base/cache.ts";

/** Five cron fields, read on the clocks of an IANA time zone. */
export type Schedule = { cron: string; timezone: string };

const WEEKDAY = /^(?:[0-7]|sun|mon|tue|wed|thu|fri|sat)$/;
const DAY_MS = 86_400_000;

const crons = keepOnErasure(createCache<Cron>(1_000));

/** The first slot after `time`. A time that the clocks skip comes as they change, and one that they repeat comes once. */
export function slotAfter({ cron, timezone }: Schedule, time: number): number | undefined {
  const parsed = memo(crons, `${timezone} ${cron}`, () => new Cron(cron, { timezone, mode: "5-part" }));
  const next = parsed.nextRun(new Date(time * 1_000));
  return next ? next.getTime() / 1_000 : undefined;
}

export function isSlot(schedule: Schedule, time: number): boolean {
  return slotAfter(schedule, time - 1) === time;
}

/** The last slot in `(after, until]`, by bisection, so that a long outage costs no more than a short one. */
export function latestSlot(schedule: Schedule, after: number, until: number): number | undefined {
  const isFollowed = (time: number): boolean => (slotAfter(schedule, time) ?? until + 1) <= until;
  if (!isFollowed(after)) return undefined;
  let [low, high] = [after, until];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (isFollowed(middle)) low = middle;
    else high = middle;
  }
  return high;
}

export function isTimezone(name: string): boolean {
  try {
    return /^[a-z]/i.test(name) && Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

/** Whether it is five cron fields that name a time which comes. */
export function isCron(cron: string): boolean {
  try {
    // To croner a colon makes it a date, and a question mark has meant the time of parsing.
    return /^[^\s:?]+( [^\s:?]+){4}$/.test(cron) && slotAfter({ cron, timezone: "UTC" }, 0) !== undefined;
  } catch {
    return false;
  }
}

/** The longest calendar period that holds at most one slot, and the fields that say which of those periods do. */
export function cadenceOf({ cron }: Schedule): {
  period: "month" | "week" | "day" | "minute";
  which: string;
} {
  const [minute, hour, day = "", month = "", weekday = ""] = cron.toLowerCase().split(" ");
  if (!/^\d+ \d+$/.test(`${minute} ${hour}`)) return { period: "minute", which: cron };
  const isMonthly =
    weekday === "*" ? /^(?:\d+|l)w?$/.test(day) : day === "*" && /^\w+#\w$|^[0-7]l$/.test(weekday);
  if (isMonthly) return { period: "month", which: month };
  if (day === "*" && WEEKDAY.test(weekday)) return { period: "week", which: month };
  return { period: "day", which: `${day} ${month} ${weekday}` };
}

/**
 * A slot's name, from which its request's ID and its run's key come. It is the slot's period, so that moving a
 * payroll to another hour, day or zone does not run the same month again.
 *
 * @example
 * slotNameOf({ cron: "0 9 1 * *", timezone: "Europe/Berlin" }, 1798790400); // "2027-01"
 */
export function slotNameOf(schedule: Schedule, time: number): string {
  const { period } = cadenceOf(schedule);
  const instant = new Date(time * 1_000);
  if (period === "minute") return `${instant.toISOString().slice(0, 16)}Z`;
  const parts = new Intl.DateTimeFormat("en-US", { timeZone: schedule.timezone }).formatToParts(instant);
  const part = (type: string): number => Number(parts.find((it) => it.type === type)?.value);
  const day = new Date(Date.UTC(part("year"), part("month") - 1, part("day")));
  if (period !== "week") return day.toISOString().slice(0, period === "month" ? 7 : 10);
  const monday = new Date(day.getTime() - ((day.getUTCDay() + 6) % 7) * DAY_MS);
  return `week-${monday.toISOString().slice(0, 10)}`;
}
