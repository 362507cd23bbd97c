import { z } from "zod";
import { sameJson } from "../base/encoding.ts";
import { count, positive, text } from "../base/primitives.ts";
import { Bill, LineNames } from "./bill.ts";
import { Action, hasAction, noAction } from "./decision.ts";
import { Purchase } from "./purchase.ts";

/** An action that a request puts to an agent, under a key that executes at most once. */
export const Proposal = z.strictObject({
  key: text(200).min(1),
  /** 1, or one more than an attempt that was rejected, cancelled or expired. */
  attempt: positive.max(2 ** 24 - 1),
  action: Action.refine(
    (action) => hasAction(action) || sameJson(action, noAction),
    "the zero address cannot be paid or called",
  ),
  /** How far each balance may move from the simulation, in hundredths of a percent. */
  toleranceBps: count.max(10_000),
  /** The lobe that made it had been shown something that nobody could check, so its approval waits for the approver. */
  unverified: z.literal(true).optional(),
  /** Only a directive's proposal has it. */
  bill: Bill.optional(),
  /** Only a run has it. */
  lines: LineNames.optional(),
  /** Only a proposal that the agent's own `buy` made has it. */
  purchase: Purchase.optional(),
});
export type Proposal = z.output<typeof Proposal>;
