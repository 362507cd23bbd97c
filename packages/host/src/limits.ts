import { createCache, keepOnErasure, QuorateError } from "@quorate/protocol";

export const KIB = 2 ** 10;
export const MIB = 2 ** 20;

export const MAX_BODY_BYTES = 16 * MIB;

/** Far more than any record has, and far less than would overflow a parser's stack. */
export const MAX_DEPTH = 128;

/** How many calls may come at once, and how many a second after that. */
export type Rate = { burst: number; perSecond: number };

/** For one caller. A member under full load makes a few hundred a second. */
export const CALLER_RATE: Rate = { burst: 4_000, perSecond: 1_000 };

/** For all tokens that have not been seen before, each of which may cost a call to the RPC. */
export const NEW_TOKEN_RATE: Rate = { burst: 1_000, perSecond: 100 };

const REMEMBERED_KEYS = 10_000;

/** A token bucket for each key. It says whether `cost` more fits, and counts it if so. */
export function createRateLimit(
  { burst, perSecond }: Rate,
  now = (): number => performance.now(),
): (key: string, cost?: number) => boolean {
  const buckets = keepOnErasure(createCache<{ left: number; at: number }>(REMEMBERED_KEYS));
  return (key, cost = 1) => {
    const at = now();
    const last = buckets.get(key) ?? { left: burst, at };
    const left = Math.min(burst, last.left + ((at - last.at) * perSecond) / 1_000);
    buckets.set(key, { left: left >= cost ? left - cost : left, at });
    return left >= cost;
  };
}

/** Parses a call's body, without ever recursing into one that is nested too deeply. */
export function parseBody(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new QuorateError("invalid_input", "The call's body is not JSON. Send a JSON object.");
  }
  if (!nestsWithin(value, MAX_DEPTH)) {
    throw new QuorateError(
      "too_large",
      `The call nests over ${MAX_DEPTH} levels deep. Send something flatter.`,
    );
  }
  return value;
}

function nestsWithin(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((item) => nestsWithin(item, depth - 1));
}
