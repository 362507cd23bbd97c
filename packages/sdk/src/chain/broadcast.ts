import type { Hex } from "viem";
import type { Connection } from "../connection.ts";
import { revertDataOf, wordsOf } from "./failures.ts";

/**
 * What an RPC made of a transaction. `nonce-used` is by a mined transaction, and `nonce-contested` by one that
 * waits. An `invalid` one is never taken, and even one that `failed` may have reached the network.
 */
export type BroadcastStatus =
  | "accepted"
  | "nonce-used"
  | "nonce-contested"
  | "below-base-fee"
  | "underpriced"
  | "unfunded"
  | "invalid"
  | "failed";

export type Broadcast = { status: BroadcastStatus; words: string; cause?: unknown };

// Clients share no error codes, so this goes by their words. The first row that matches counts.
const wordings: [BroadcastStatus, RegExp][] = [
  ["accepted", /already ?known|already imported|\bknown transaction|already in (the )?(mem|tx)?pool/i],
  ["nonce-used", /nonce (is )?too low|old ?nonce|nonce has already been used|lower than the current nonce/i],
  ["nonce-contested", /replacement|could not replace/i],
  [
    "unfunded",
    /insufficient ?(funds|balance)|enough funds|out ?of ?funds|exceeds (allowance|(the|account) balance)/i,
  ],
  ["below-base-fee", /(less than|lower than|below|too low for).*base ?fee/i],
  ["underpriced", /underpriced|(fee|price|tip)( cap)? ?too ?low|(price|tip cap).* below .*minimum/i],
  ["invalid", /\bfee|\bgas|chain ?id|invalid sender|oversized|not supported|nonce (is )?too high/i],
];

export function classifyBroadcast(words: string): BroadcastStatus {
  return wordings.find(([, pattern]) => pattern.test(words))?.[0] ?? "failed";
}

/** Sends a signed transaction once, and never throws. */
export async function broadcast({ client }: Connection, signed: Hex): Promise<Broadcast> {
  try {
    await client.request({ method: "eth_sendRawTransaction", params: [signed] }, { retryCount: 0 });
    return { status: "accepted", words: "" };
  } catch (cause) {
    const words = wordsOf(cause);
    // Some nodes mine at once and report a revert here, in words that are the contract's.
    return { status: revertDataOf(cause) === undefined ? classifyBroadcast(words) : "failed", words, cause };
  }
}
