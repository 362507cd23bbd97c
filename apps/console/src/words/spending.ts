// Payments in one asset, summed by calendar period in UTC and by payee.
import { groupBy } from "@quorate/protocol";
import { totalOf } from "@quorate/sdk/internal";
import type { Address } from "viem";

export type Step = "day" | "week" | "month";

type Paid = { time: number; payee: Address; amount: bigint };

/** `amounts` are in the order of `payees`, and then what went to all others. */
export type Period = { start: Date; amounts: bigint[]; total: bigint };

export type Spending = { payees: Address[]; periods: Period[] };

const PERIODS = 12;
const NAMED_PAYEES = 5;

/** The start of the period `back` before the one that `time` is in. A week starts on Monday. */
function startOf(time: number, step: Step, back = 0): Date {
  const date = new Date(time * 1_000);
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  if (step === "month") return new Date(Date.UTC(year, month - back));
  return new Date(
    Date.UTC(year, month, day - (step === "day" ? back : ((date.getUTCDay() + 6) % 7) + 7 * back)),
  );
}

/** The twelve periods up to the last of `payments`, which are oldest first, and the five payees who got most in them. */
export function spendingOf(payments: readonly Paid[], step: Step): Spending {
  const last = payments.at(-1)?.time ?? 0;
  const first = startOf(last, step, PERIODS - 1).getTime() / 1_000;
  const shown = payments.filter(({ time }) => time >= first);
  const payees = [...groupBy(shown, ({ payee }) => payee)]
    .map(([payee, own]) => ({ payee, total: totalOf(own) }))
    .sort((a, b) => Number(b.total - a.total))
    .slice(0, NAMED_PAYEES)
    .map(({ payee }) => payee);
  const byStart = groupBy(shown, ({ time }) => startOf(time, step).getTime());
  const periods = Array.from({ length: PERIODS }, (_, index): Period => {
    const start = startOf(last, step, PERIODS - 1 - index);
    const own = byStart.get(start.getTime()) ?? [];
    const named = payees.map((it) => totalOf(own.filter(({ payee }) => payee === it)));
    return {
      start,
      amounts: [...named, totalOf(own.filter(({ payee }) => !payees.includes(payee)))],
      total: totalOf(own),
    };
  });
  return { payees, periods };
}
