import { errorKindOf, wordsOf } from "../chain/failures.ts";

/** Method not found, invalid parameters, and method not supported in EIP-1474 and EIP-1193. */
const CODES: unknown[] = [-32601, -32602, -32004, 4200];

const MISSING_STATE =
  /missing trie|\b(header|block|state)\b.{0,20}not (found|available)|pruned|unknown block/i;
const SUBJECT = /method|tracer|eth_simulateV1|debug_traceCall/i;
const REFUSAL =
  /not (\w+ )?(supported|available|found|allowed|enabled|implemented|whitelisted|exist)|un(supported|available|known|recognized)|disabled|only supports/i;

/**
 * Whether an RPC lacks a method for good. A passing failure must not count: falling back on one would
 * hide an action's effects and send it to a person for nothing.
 */
export function isUnsupported(error: unknown): boolean {
  const words = wordsOf(error);
  const trouble = errorKindOf(error);
  if (MISSING_STATE.test(words) || (trouble !== "refused" && trouble !== "denied")) return false;
  // The pin's state has just been read with the same key, so it is the method that is denied.
  if (trouble === "denied") return true;
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (CODES.includes((cause as { code?: unknown }).code)) return true;
  }
  return SUBJECT.test(words) && REFUSAL.test(words);
}
