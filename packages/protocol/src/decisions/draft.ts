// A run as a lobe drafts it, before its lines are sorted into proposals.
import { z } from "zod";
import { address, hash, uint256 } from "../base/primitives.ts";
import { LineName, MAX_RUN_LINES } from "./bill.ts";

/** `key` is the one that its bill would have alone, if that were free. */
export const DraftLine = LineName.extend({
  payee: address,
  asset: address,
  amount: uint256,
  funder: address.optional(),
});
export type DraftLine = z.output<typeof DraftLine>;

/** What came of executors' drafts that differed. */
export const Drafted = z.strictObject({
  /** Those that a majority drafted. */
  lines: z.array(DraftLine).min(1).max(MAX_RUN_LINES),
  /** The hash of each other line's key, so that nothing that a minority wrote is kept. */
  dropped: z.array(hash).max(MAX_RUN_LINES),
});
export type Drafted = z.output<typeof Drafted>;
