// What a member says of where an agent's events are. All of it is public on chain, and none of it is proof.
import { z } from "zod";
import { count, hash, hex, positive } from "../base/primitives.ts";
import { Entry } from "../consensus/certificate.ts";

/** A shorter page is the last. */
export const MAX_HINTS = 1_000;

export const EntryHint = Entry.extend({ seq: positive, blockNumber: count, txHash: hash });

/** A log of `Decisions`, as an RPC once gave it. */
export const HintedLog = z.object({
  topics: z.array(hash).max(4),
  data: hex,
  blockNumber: count,
  blockHash: hash,
  transactionHash: hash,
  transactionIndex: count,
  logIndex: count,
});
export type HintedLog = z.output<typeof HintedLog>;

export const MAX_HINTED_LOGS = 8;

/** `blockNumber` is that of its latest verdict. */
export const DecisionHint = z.object({
  decisionId: hash,
  blockNumber: count,
  logs: z.array(HintedLog).max(MAX_HINTED_LOGS),
});
export type DecisionHint = z.output<typeof DecisionHint>;
