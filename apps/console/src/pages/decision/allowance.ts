// An allowance does not show what it was raised for, so the browser notes how far a funder's approval has got.
import { schema } from "@quorate/protocol";
import { z } from "zod";

/** `from` is the allowance before it. `zero` is the first of the two steps that USDT and its like need. */
export const Raise = z.object({
  version: z.literal(1),
  from: schema.uint256,
  sent: z.enum(["nothing", "zero", "all"]),
});
export type Raise = z.output<typeof Raise>;

/** What is still to be added for a run of `total` to an allowance of `held`. In doubt it is too little. */
export function stillOwed(total: bigint, held: bigint, begun: Raise | undefined): bigint {
  if (!begun) return total;
  // The wallet may have sent it while the page was away.
  if (begun.sent === "all" || held > begun.from) return 0n;
  return begun.sent === "zero" && held === 0n ? begun.from + total : total;
}
