import { invalidInput } from "@quorate/protocol";
import { quote } from "./typed.ts";

const units = { week: 604_800, day: 86_400, hour: 3_600, minute: 60, second: 1 };
const LONGEST = 100 * 365 * units.day;

/** Seconds, from a whole number and a unit: `30d`, `12 hours`. */
export function parseDuration(typed: string): number {
  const [, amount, unit] = /^(\d{1,10})\s*([a-z]+)$/.exec(typed.trim().toLowerCase()) ?? [];
  const [, size = 0] = Object.entries(units).find(([name]) => unit && `${name}s`.startsWith(unit)) ?? [];
  const seconds = Number(amount) * size;
  if (seconds > 0 && seconds <= LONGEST) return seconds;
  throw invalidInput(
    `${quote(typed)} is not a length of time up to 100 years. Write a whole number and s, m, h, d or w, such as 30d.`,
  );
}

/** An exact length of time, in the largest unit up to days that divides it. */
export function formatDuration(seconds: number): string {
  const [name, size] = Object.entries(units).find(
    ([, size]) => size <= units.day && seconds % size === 0,
  ) ?? ["second", 1];
  return `${seconds / size} ${name}${seconds === size ? "" : "s"}`;
}
