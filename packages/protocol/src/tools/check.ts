import { z } from "zod";

/**
 * What a verifier found. Only `invalid` accuses anyone: `stale` was true until the world moved on, and
 * `unverifiable` says that this verifier could not tell.
 */
export const Check = z.union([
  z.strictObject({ status: z.literal("valid") }),
  z.strictObject({ status: z.enum(["invalid", "stale", "unverifiable"]), reason: z.string() }),
]);
export type Check = z.output<typeof Check>;

export const valid: Check = { status: "valid" };

export function invalid(reason: string): Check {
  return { status: "invalid", reason };
}

export function stale(reason: string): Check {
  return { status: "stale", reason };
}

export function unverifiable(reason: string): Check {
  return { status: "unverifiable", reason };
}

/** Runs checks in order, and gives the first that is not valid. */
export async function allOf(checks: Iterable<() => Check | Promise<Check>>): Promise<Check> {
  for (const check of checks) {
    const result = await check();
    if (result.status !== "valid") return result;
  }
  return valid;
}
