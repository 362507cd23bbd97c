import { z } from "zod";
import { count, positive } from "../base/primitives.ts";

/** How patient a network is. Nodes that disagree on these lose time, never safety. */
export const Settings = z.strictObject({
  /** A block has landed when it is this deep, counting itself. */
  confirmations: positive.default(1),
  /** How often an idle node looks at the chain. It is 13 s if left out, and 1 s on the local network. */
  idleMs: positive.optional(),
  /** How long each member waits for the one before it to lead. */
  handoverMs: positive.default(2_000),
  /** How long a leader with a quorum waits for the remaining executors. */
  graceMs: count.default(250),
  /** The pause before a job that every executor answered without a quorum is issued again. */
  retryMs: positive.default(3_000),
  /** How long a job may stay open before it is issued again. Above any lobe's time limit. */
  jobTimeoutMs: positive.default(150_000),
  /** How far a pin may be behind the latest landed block. */
  maxPinAgeSeconds: positive.default(300),
  /** How long a certificate stays valid. */
  certificateSeconds: positive.default(120),
  /** How long members wait for a certificate to land before they sign a rival. */
  relayMs: positive.default(30_000),
});
export type Settings = z.output<typeof Settings>;
