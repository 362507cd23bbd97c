import { ETH, schema } from "@quorate/protocol";
import { z } from "zod";

export const MAX_BLOCKS = 10_000;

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
    z.preprocess(
      (asset) => (typeof asset === "string" && /^eth$/i.test(asset) ? ETH : asset),
      schema.address,
    ),
    'balance: "ETH" or a token\'s address. ETH if left out',
  ),
  contract: optional(schema.address, "read, logs: the contract's address"),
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
  fromBlock: optional(schema.count, `logs: the first block, at most ${MAX_BLOCKS} blocks before the last`),
  toBlock: optional(schema.count, "logs: the last block. The present one if left out"),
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
