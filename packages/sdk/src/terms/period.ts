const DAY = 86_400;

const UNITS = [
  ["day", DAY],
  ["hour", 3_600],
  ["minute", 60],
  ["second", 1],
] as const;

const NAMED: Record<number, string> = {
  3600: "an hour",
  [DAY]: "a day",
  [7 * DAY]: "a week",
  [30 * DAY]: "a month (30 days)",
};

/** A length of time in the largest unit that holds it exactly, such as "30 days". */
export function describeDuration(seconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => seconds % length === 0) ?? UNITS[3];
  return `${seconds / length} ${unit}${seconds === length ? "" : "s"}`;
}

/** A budget's period, as words to follow its limit: "a week", or "every 90 days". */
export function describePeriod(seconds: number): string {
  return NAMED[seconds] ?? `every ${describeDuration(seconds)}`;
}
