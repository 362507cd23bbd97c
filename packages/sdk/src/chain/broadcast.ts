import { type BroadcastStatus, classifyBroadcast } from "@quorate/protocol";
import type { Hex } from "viem";
import type { Connection } from "../connection.ts";
import { revertDataOf, wordsOf } from "./failures.ts";

export type Broadcast = { status: BroadcastStatus; words: string; cause?: unknown };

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
