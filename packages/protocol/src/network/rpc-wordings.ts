// Clients share no error codes, so an RPC's error is classified by its message.

/**
 * What an RPC made of a transaction. `nonce-used` is by a mined transaction, and `nonce-contested` by one that
 * waits. An `invalid` one is never taken, and even one that `failed` may have reached the network.
 */
export type BroadcastStatus =
  | "accepted"
  | "nonce-used"
  | "nonce-contested"
  | "nonce-gap"
  | "below-base-fee"
  | "underpriced"
  | "unfunded"
  | "invalid"
  | "failed";

/** The first row that matches counts. */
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
  ["nonce-gap", /nonce (is )?too high/i],
  ["invalid", /\bfee|\bgas|chain ?id|invalid sender|oversized|not supported/i],
];

export function classifyBroadcast(words: string): BroadcastStatus {
  return wordings.find(([, pattern]) => pattern.test(words))?.[0] ?? "failed";
}

/** Whether the RPC lacks a block that was named. Behind a load balancer, the next backend may have it. */
export function saysBlockIsMissing(words: string): boolean {
  return /(header|block|resource)\b.*not (be )?found|unknown block|block ?out ?of ?range|beyond (the )?current head|invalid block (range params|tag)|non-?existent block/i.test(
    words,
  );
}
