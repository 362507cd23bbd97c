import { schema } from "@quorate/protocol";
import { z } from "zod";

export const DEFAULT_HOURS = 4;
export const MAX_HOURS = 36;

/** Some providers make a model fill every field, so `null` means that one was left out. */
export function optional<Schema extends z.ZodType>(field: Schema, description: string) {
  return field
    .nullish()
    .transform((value) => value ?? undefined)
    .describe(description);
}

// One flat object, because providers refuse a union at the top of a tool's schema.
export const Query = z.strictObject({
  kind: z.enum(["balance", "read", "logs"]),
  holder: optional(schema.address, "balance: whose. The agent's own account if left out"),
  asset: optional(
    z.string().max(100),
    "balance: a budgeted token's symbol, or a token's address. The native coin if left out",
  ),
  contract: optional(z.string().max(100), "read, logs: the contract's address, or a budgeted token's symbol"),
  signature: optional(
    z.string().max(1_000),
    'read: a function, as "balanceOf(address) returns (uint256)". ' +
      'logs: an event, as "Transfer(address indexed from, address indexed to, uint256 value)"',
  ),
  args: optional(
    z.array(z.unknown()).max(32),
    "read: the arguments, with large numbers as decimal strings. " +
      "logs: a value to match for each indexed parameter in turn, or null for any",
  ),
  hours: optional(z.number().positive().max(MAX_HOURS), "logs: how far back to look"),
  fromBlock: optional(schema.count, "logs: the first block, in place of hours"),
  toBlock: optional(schema.count, "logs: the last block. The present one if left out"),
  offset: optional(schema.count, "read, logs: where a long value goes on, from its nextOffset"),
});
export type Query = z.output<typeof Query>;

/** A query that cannot be answered as it was put. It reaches the lobe as an observation. */
export class Mistake extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export function required<Value>(value: Value | undefined, field: keyof Query): Value {
  if (value === undefined) throw new Mistake("invalid_input", `The query has no ${field}. Add one.`);
  return value;
}
