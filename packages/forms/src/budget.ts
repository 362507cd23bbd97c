import { parseAmount, type Unit } from "@quorate/home/parse/amount";
import { parseDuration } from "@quorate/home/parse/duration";
import { quote } from "@quorate/home/parse/typed";
import { invalidInput } from "@quorate/protocol";
import { maxUint128 } from "viem";

export const DAY = 86_400;

/** The seconds in a budget's period, by the key that gives its limit. */
export const periods = { perDay: DAY, perWeek: 7 * DAY, perMonth: 30 * DAY } as const;

/** Seconds, from a length of time or from a word that an agent's budget takes: day, week or month. */
export function parsePeriod(typed: string): number {
  const key = `per${typed.trim().toLowerCase()}`;
  return Object.entries(periods).find(([name]) => name.toLowerCase() === key)?.[1] ?? parseDuration(typed);
}

/** The most that the contract takes. It is checked here so that a mint is never followed by a refusal. */
export const MAX_BUDGETS = 16;

export function parseLimit(typed: string, unit: Unit): bigint {
  const amount = parseAmount(typed, unit);
  if (amount > maxUint128)
    throw invalidInput(`${quote(typed)} is more than a budget can hold. Write a smaller amount.`);
  return amount;
}
