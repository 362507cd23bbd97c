import type { Mandate, MandateState } from "@quorate/sdk";

/** The most that a mandate can pay from `now`: its budget for each window that can open before its end. */
export function mostOf(
  { perPeriod, period, end }: Pick<Mandate, "perPeriod" | "period" | "end">,
  now: number,
): bigint {
  return perPeriod * BigInt(Math.max(Math.ceil((end - now) / period), 0));
}

/** What a grant adds to the shared allowance. It reuses what is left of a mandate that it replaces. */
export function allowanceToAdd(
  mandate: Pick<Mandate, "perPeriod" | "period" | "end">,
  { replaced, held, now }: { replaced: MandateState | undefined; held: bigint; now: number },
): bigint {
  const unused = replaced?.live && !replaced.role ? mostOf(replaced, now) - replaced.spent : 0n;
  const [left = 0n] = [unused > 0n ? unused : 0n, held].sort((a, b) => (a < b ? -1 : 1));
  const needed = mostOf(mandate, now);
  return needed > left ? needed - left : 0n;
}
