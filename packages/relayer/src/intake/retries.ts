import { backoffMs, createCache, keepOnErasure } from "@quorate/protocol";
import type { Hash } from "viem";
import type { Outcome } from "../task.ts";

/** Spaces out the tries at each of many things. */
export type Retries = {
  isDue(id: Hash): boolean;
  /** Keeps `id` from being due until `finish`. */
  start(id: Hash): void;
  finish(id: Hash, outcome: Outcome): void;
  /** Those that are not due. */
  backingOff(): Hash[];
  /** How long until the next may be due. */
  nextMs(): number;
};

/** The pause after a try doubles from `first` to `longest`, in milliseconds. */
const pauses: Record<Outcome["status"], { first: number; longest: number }> = {
  sent: { first: 2_000, longest: 2_000 },
  // Nothing signals the end of the relayer's own problem, such as a lack of gas money.
  waiting: { first: 250, longest: 2_000 },
  blocked: { first: 250, longest: 30_000 },
  // Only a reorg brings it back.
  obsolete: { first: 10_000, longest: 30_000 },
};

/** An action may revert for a week, and each try costs calls to the RPC. So the pause grows on with its age. */
const AGED = { part: 1 / 20, longest: 900_000 };

/** When a try that is under way will be due is not known yet, so the caller looks again after this long. */
const UNDER_WAY_MS = 500;

const REMEMBERED = 5_000;

export function createRetries(now = (): number => performance.now()): Retries {
  const entries = keepOnErasure(createCache<{ tries: number; since: number; dueAt: number }>(REMEMBERED));
  const backingOff = (): [string, { dueAt: number }][] =>
    [...entries].filter(([, { dueAt }]) => dueAt > now());

  return {
    isDue: (id) => (entries.get(id)?.dueAt ?? 0) <= now(),
    start(id) {
      const { tries = 0, since = now() } = entries.get(id) ?? {};
      entries.set(id, { tries, since, dueAt: Number.POSITIVE_INFINITY });
    },
    finish(id, { status }) {
      const entry = entries.get(id);
      if (!entry) return;
      const { first, longest } = pauses[status];
      const aged = status === "blocked" ? Math.min((now() - entry.since) * AGED.part, AGED.longest) : 0;
      entry.dueAt = now() + backoffMs(entry.tries, { firstMs: first, maxMs: Math.max(longest, aged) });
      entry.tries = status === "sent" ? 0 : entry.tries + 1;
    },
    backingOff: () => backingOff().map(([id]) => id as Hash),
    nextMs: () =>
      backingOff().reduce(
        (soonest, [, { dueAt }]) => Math.min(soonest, Number.isFinite(dueAt) ? dueAt - now() : UNDER_WAY_MS),
        Number.POSITIVE_INFINITY,
      ),
  };
}
