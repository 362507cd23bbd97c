import { describeError } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { type BroadcastStatus, classifyBroadcast, broadcast as send } from "@quorate/sdk/internal";
import type { Hex } from "viem";

/** What the RPC made of a transaction. Even one that `failed` may have reached the network. */
export type Broadcast =
  | { status: "accepted" }
  | { status: "nonce-used" | "underpriced" | "unfunded" | "failed"; reason: string };

/** The relayer's key is its own, so whatever contests a nonce is its own earlier offer, and is outbid. */
const statuses: Record<BroadcastStatus, Broadcast["status"]> = {
  accepted: "accepted",
  "nonce-used": "nonce-used",
  "nonce-contested": "underpriced",
  "below-base-fee": "underpriced",
  underpriced: "underpriced",
  unfunded: "unfunded",
  invalid: "failed",
  failed: "failed",
};

export function classify(answer: string): Broadcast["status"] {
  return statuses[classifyBroadcast(answer)];
}

/** The RPC's own words, which viem keeps apart from the request that it quotes. */
export function rpcAnswerOf(error: unknown): string | undefined {
  const { details } = Object(error) as { details?: unknown };
  return typeof details === "string" ? details : undefined;
}

export async function broadcast(connection: Connection, signed: Hex): Promise<Broadcast> {
  const answer = await send(connection, signed);
  const status = statuses[answer.status];
  return status === "accepted" ? { status } : { status, reason: describeError(answer.cause) };
}
