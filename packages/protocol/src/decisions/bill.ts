// What a payment is for, so that one bill is known again under another key.
import { z } from "zod";
import { address, hash, text } from "../base/primitives.ts";

/** A reference outlives the message that it stood in, so it has room for a number and not for a passage. */
export const MAX_REFERENCE_LENGTH = 64;
export const MAX_BILL_FILES = 11;

/** What the `propose` tool found out about a proposal, beyond its key. Committers run the tool again. */
export const Bill = z.strictObject({
  /** An invoice number or the like, which stood in the cited message or the asker's words. */
  reference: text(200).optional(),
  /** The cited message's one invoice number, where `reference` is another, such as a reminder's own. */
  invoice: text(MAX_REFERENCE_LENGTH).optional(),
  /** The Keccak-256 of the cited file, and then of each document attached to it. */
  files: z.array(hash).min(1).max(MAX_BILL_FILES).optional(),
  /** Its lobe had read a source, and named no bill. So it may be any bill there, however old. */
  uncited: z.literal(true).optional(),
  /** The key that it would have had, if another bill had not taken it. */
  taken: text(200).optional(),
});
export type Bill = z.output<typeof Bill>;

/** The most lines in a run. */
export const MAX_RUN_LINES = 200;

/** Why a line that a lobe drafted needs a person, such as that the message that it cites does not bear it out. */
export const Doubt = z.union([
  z.strictObject({ of: z.enum(["bill", "amount", "reference", "payee", "evidence", "cancelled"]) }),
  /** The message is from a payee that the address book has at `known`, and gives `named`. */
  z.strictObject({ of: z.literal("address"), known: address, named: address }),
  /** Its proposer's own doubt: the run has a paid or open line that its payments no longer list, and this is like it. */
  z.strictObject({ of: z.literal("edit") }),
]);
export type Doubt = z.output<typeof Doubt>;

/** A line's key as it was written, which the chain has only as a hash. With no `bill`, its caller chose the key. */
export const LineName = z.strictObject({
  key: text(200).min(1),
  bill: Bill.optional(),
  doubt: Doubt.optional(),
});
export type LineName = z.output<typeof LineName>;

/** One for each line of a run, in the order of its action. */
export const LineNames = z.array(LineName).min(1).max(MAX_RUN_LINES);

/** The facts of a decided proposal that stay in its header when its request is hidden or erased. */
export const KeptBill = Bill.extend({ version: z.literal(1), key: text(200), lines: LineNames.optional() });
export type KeptBill = z.output<typeof KeptBill>;
