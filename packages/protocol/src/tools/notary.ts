// A TLSNotary session between an executor and a committer, and the claim that comes of it.
import type { Address, TypedDataDefinition } from "viem";
import { z } from "zod";
import { hashJson } from "../base/encoding.ts";
import { address, count, hash, hex, positive, timestamp } from "../base/primitives.ts";
import { defineRoute, done, MAX_WAIT_MS } from "../network/routes.ts";
import { Job } from "../requests/job.ts";
import { WebHost } from "./web.ts";

export const MAX_SENT_BYTES = 2_048;
export const MAX_FRAMES = 1_024;

/**
 * The committers that witness an executor's sessions for a request, or fewer if the committee is too small.
 *
 * Nothing that an executor can influence goes in. The round and the pin stay out, or it could fail until an
 * accomplice's turn came. Executors get different notaries as far as the members go round.
 */
export function notariesFor(draw: {
  requestId: Job["requestId"];
  members: readonly Address[];
  executors: readonly Address[];
  executor: Address;
  count: number;
}): Address[] {
  const { requestId, members, executors, executor, count } = draw;
  const rankOf = (member: Address): string => hashJson("notary", { requestId, member });
  const ring = members.toSorted((a, b) => (rankOf(a) < rankOf(b) ? -1 : 1));
  const first = (executors.indexOf(executor) * count) % ring.length;
  return [...ring.slice(first), ...ring.slice(0, first)].filter((it) => it !== executor).slice(0, count);
}

/** One direction of a connection. Bytes outside `revealed` were hidden from the notary, and are zeros here. */
const Stream = z.strictObject({
  bytes: z.base64().max(32_768),
  revealed: z.array(z.strictObject({ start: count, end: count })).max(16),
});

/** What a notary saw. `host` is the name on the server's certificate, with the port that the bridge dialled. */
export const Transcript = z.strictObject({ host: WebHost, time: timestamp, sent: Stream, received: Stream });
export type Transcript = z.output<typeof Transcript>;

export const Claim = z.strictObject({
  version: z.literal(1),
  jobId: hash,
  executor: address,
  transcript: Transcript,
  signature: hex.refine((it) => it.length <= 4_096, "expected a shorter signature"),
});
export type Claim = z.output<typeof Claim>;

/** What a notary signs. The job's ID covers the request's, and so the chain and the deployment. */
export function claimTypedData(claim: Pick<Claim, "jobId" | "executor" | "transcript">): TypedDataDefinition {
  const { jobId, executor, transcript } = claim;
  return {
    domain: { name: "Quorate notary", version: "1" },
    types: {
      Claim: [
        { name: "jobId", type: "bytes32" },
        { name: "executor", type: "address" },
        { name: "transcript", type: "bytes32" },
      ],
    },
    primaryType: "Claim",
    message: { jobId, executor, transcript: hashJson("transcript", transcript) },
  };
}

/** Bytes of the two-party computation, or of the TLS connection that the notary bridges. No data ends one. */
export const Frame = z.object({ channel: z.enum(["mpc", "server"]), data: z.string().optional() });
export type Frame = z.output<typeof Frame>;

const frames = z.array(Frame).max(MAX_FRAMES);

/** Why a session gave no claim. */
export const SessionFailure = z.enum([
  "address_refused",
  "unreachable",
  "bad_certificate",
  "unsupported_tls",
  "too_large",
  "timeout",
  "proof_failed",
]);
export type SessionFailure = z.output<typeof SessionFailure>;

const Failed = z.object({ failure: SessionFailure });

/** What a committer answers to the executors whose notary it is. */
export const notaryRoutes = {
  /**
   * Opens a TLSNotary session with a host that the agent lists.
   * @caller The job's executors.
   */
  open: defineRoute(
    "notary/open",
    { job: Job, host: WebHost, sentBytes: positive.max(MAX_SENT_BYTES) },
    z.union([z.object({ session: hash }), Failed]),
  ),
  /**
   * Passes frames to the notary.
   * @caller The executor that opened the session.
   */
  send: defineRoute("notary/send", { session: hash, frames }, done),
  /**
   * Gives the notary's frames, and at the end its signed claim. The call is held while there are no frames
   * and the session has not ended.
   * @caller The executor that opened the session.
   */
  receive: defineRoute(
    "notary/receive",
    { session: hash, waitMs: count.max(MAX_WAIT_MS) },
    z.union([z.object({ frames }), z.object({ claim: Claim }), Failed]),
  ),
  /**
   * Ends the session.
   * @caller The executor that opened the session.
   */
  close: defineRoute("notary/close", { session: hash }, done),
};
