import type { Background, Logger } from "@quorate/host";
import type { Replica } from "@quorate/memory";
import type {
  Assignment,
  Candidate,
  Certificate,
  Check,
  GroupSignature,
  Pin,
  Settings,
} from "@quorate/protocol";
import type { Chain, CheckJob, Members, ReadyView, Views } from "@quorate/validation";
import type { Address, Hash } from "viem";
import type { FollowUps } from "../follow-ups.ts";
import type { aggregate, ShareSigner } from "../frost/index.ts";
import type { Quota } from "../quota.ts";
import type { Outbox } from "../store/outbox.ts";
import type { Triggers } from "../triggers/index.ts";
import type { Pool } from "./pool.ts";

export type Clock = {
  /** In milliseconds. It never goes back. */
  now(): number;
  /** The time that the block after `latest` is likely to carry, in seconds. */
  timeAfter(latest: Pin): number;
  /** Returns a function that cancels the timer. */
  setTimer(ms: number, fire: () => void): () => void;
};

/** Resolves once what is ready to run has run. */
export function nextTurn(clock: Clock): Promise<void> {
  return new Promise((resolve) => clock.setTimer(0, resolve));
}

/** `signal` aborts when the node stops. */
export type Runtime = { clock: Clock; log: Logger; background: Background; signal: AbortSignal };

/** Nothing in this folder touches the world but through these, so that the simulator can run all of it. */
export type Ports = {
  runtime: Runtime;
  settings: Settings;
  /** The transport. */
  members: Members & { self: Address };
  chain: Chain;
  views: Pick<Views, "current" | "fresh" | "reaching">;
  replica: Pick<Replica, "answerTo" | "stage" | "holding">;
  pool: Pool;
  outbox: Pick<Outbox, "addCertificate" | "certificatesOf">;
  quota: Quota;
  followUps: Pick<FollowUps, "note">;
  triggers: Pick<Triggers, "limit">;
  checks: {
    job: CheckJob;
    candidate(view: ReadyView, assignment: Assignment, candidate: Candidate): Promise<Check>;
    prefetch(view: ReadyView, assignment: Assignment): Promise<void>;
  };
  signer: ShareSigner & {
    digestOf(certificate: Pick<Certificate, "epoch" | "parent" | "commit">): Hash;
    aggregate(round: Parameters<typeof aggregate>[1]): ReturnType<typeof aggregate>;
    verify(digest: Hash, signature: GroupSignature): boolean;
  };
};

export const MEMBER_CALL_MS = 15_000;
