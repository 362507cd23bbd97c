import { describeError } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import type { Hex } from "viem";

/** What the RPC made of a transaction. Even one that `failed` may have reached the network. */
export type Broadcast =
  | { status: "accepted" }
  | { status: "nonce-used" | "underpriced" | "unfunded" | "failed"; reason: string };

// Clients share no error codes, so this goes by their words. A wording that is not here counts as `failed`.
const wordings: [Broadcast["status"], RegExp][] = [
  ["accepted", /already ?known|already imported|\bknown transaction|already in (the )?(mem|tx)?pool/i],
  ["nonce-used", /nonce (is )?too low|old ?nonce|nonce has already been used/i],
  [
    "underpriced",
    /underpriced|could not replace|replacement ?not ?allowed|fee ?too ?low|price too low|less than block base ?fee/i,
  ],
  ["unfunded", /insufficient ?(funds|balance)|doesn't have enough funds|exceeds account balance/i],
];

export function classify(answer: string): Broadcast["status"] {
  return wordings.find(([, pattern]) => pattern.test(answer))?.[0] ?? "failed";
}

/** The RPC's own words, which viem keeps apart from the request that it quotes. */
export function rpcAnswerOf(error: unknown): string | undefined {
  const { details } = Object(error) as { details?: unknown };
  return typeof details === "string" ? details : undefined;
}

export async function broadcast({ client }: Connection, signed: Hex): Promise<Broadcast> {
  try {
    await client.request({ method: "eth_sendRawTransaction", params: [signed] }, { retryCount: 0 });
    return { status: "accepted" };
  } catch (error) {
    const reason = describeError(error);
    const status = classify(rpcAnswerOf(error) ?? reason);
    return status === "accepted" ? { status } : { status, reason };
  }
}
