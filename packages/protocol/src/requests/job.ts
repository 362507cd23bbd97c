import type { Hash } from "viem";
import { z } from "zod";
import { hashJson } from "../base/encoding.ts";
import { count, hash, positive, timestamp } from "../base/primitives.ts";
import { Drafted } from "../decisions/draft.ts";

/** The block at which every executor and committer reads the chain for one job. */
export const Pin = z.strictObject({ number: count, hash, timestamp });
export type Pin = z.output<typeof Pin>;

/** One try at a request. Votes count together only within one job. */
export const Job = z.strictObject({
  agentId: positive,
  requestId: hash,
  /** The length of the agent's history at the pin. */
  basis: count,
  pin: Pin,
  /** Counts the tries, so that a second one differs from the first even on an idle chain. */
  round: positive,
  /** Set once executors have failed to agree on what to do, so that they answer with no directive instead. */
  split: z.literal(true).optional(),
  /** Set once executors have drafted different runs. Whichever run they now draft has these lines. */
  drafted: Drafted.optional(),
});
export type Job = z.output<typeof Job>;

export function jobIdOf(job: Job): Hash {
  return hashJson("job", job);
}
