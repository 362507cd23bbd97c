import { type Address, getAddress, type Hash, type Hex, isAddress } from "viem";
import { z } from "zod";
import { QuorateError } from "./errors.ts";

// Each schema leaves its value in one spelling, so that parsed values compare with `===` and hash alike.

export const address = z
  .string()
  .refine((value) => isAddress(value), "expected an address with a valid checksum")
  .transform((value): Address => getAddress(value));

export const hex = z
  .string()
  .refine((value) => value.length % 2 === 0 && /^0x[0-9a-fA-F]*$/.test(value), "expected 0x and whole bytes")
  .transform((value) => value.toLowerCase() as Hex);

export const hash = z
  .string()
  .regex(/^0x[0-9a-fA-F]{64}$/, "expected a 32-byte hash")
  .transform((value) => value.toLowerCase() as Hash);

const integer = z.union([
  z.bigint(),
  z
    .string()
    .regex(/^-?\d{1,78}$/)
    .transform(BigInt),
]);

/** A `bigint` in memory and a decimal string on the wire. */
export const uint256 = integer.refine((value) => value >= 0n && value < 2n ** 256n, "expected a uint256");

export const int256 = integer.refine((value) => BigInt.asIntN(256, value) === value, "expected an int256");

export const count = z.int().nonnegative();

export const positive = z.int().positive();

/** Seconds since 1970, as the contracts store them. */
export const timestamp = count.max(2 ** 40 - 1);

/** Text that has exactly one UTF-8 encoding: two strings with lone surrogates could share a signature. */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .refine((value) => value.isWellFormed(), "expected well-formed Unicode");
}

/** IDs of grants, ascending. */
export const grantIds = z
  .array(positive)
  .min(1)
  .max(256)
  .refine((ids) => ids.every((id, index) => id > (ids[index - 1] ?? 0)), "expected ascending IDs");

export const json = z.json();
export type Json = z.output<typeof json>;

/** Parses `value`, or throws `invalid_input` naming `what` and the first field that is wrong. */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  what: string,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const where = issue?.path.length ? ` at ${issue.path.join(".")}` : "";
  throw new QuorateError("invalid_input", `Invalid ${what}${where}: ${issue?.message}.`);
}
