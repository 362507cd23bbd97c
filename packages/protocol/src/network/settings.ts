import { z } from "zod";
import { count, positive } from "../base/primitives.ts";

/** A network's timeouts. Nodes that disagree on these lose liveness, never safety. */
export const Settings = z.strictObject({
  confirmations: positive.default(1).describe("A block has landed when it is this deep, counting itself."),
  idleMs: positive
    .optional()
    .describe(
      "How often an idle node looks at the chain. It is 13 s if left out, and 1 s on the local network.",
    ),
  handoverMs: positive.default(2_000).describe("How long each member waits for the one before it to lead."),
  graceMs: count.default(250).describe("How long a leader with a quorum waits for the remaining executors."),
  retryMs: positive
    .default(3_000)
    .describe("The pause before a job that every executor answered without a quorum is issued again."),
  jobTimeoutMs: positive
    .default(150_000)
    .describe("How long a job may stay open before it is issued again. Above any lobe's time limit."),
  maxPinAgeSeconds: positive.default(300).describe("How far a pin may be behind the latest landed block."),
  certificateSeconds: positive.default(120).describe("How long a certificate stays valid."),
  relayMs: positive
    .default(30_000)
    .describe("How long members wait for a certificate to land before they sign a rival."),
});
export type Settings = z.output<typeof Settings>;
