import type { Hash } from "viem";
import type { Outcome } from "./task.ts";

/** Spaces out the tries at each of many things. */
export type Retries = {
  isDue(id: Hash): boolean;
  /** Keeps `id` from being due until `finish`. */
  start(id: Hash): void;
  finish(id: Hash, outcome: Outcome): void;
  /** Those that are not due. */
  resting(): Hash[];
  /** How long until the next may be due. */
  nextMs(): number;
};

const FIRST_MS = 250;

/** The relayer's own troubles end without notice, so it looks again sooner than at a task that would revert. */
const LONGEST_MS: Record<Outcome["status"], number> = {
  sent: 2_000,
  waiting: 2_000,
  obsolete: 30_000,
  blocked: 30_000,
};

const REMEMBERED = 5_000;

export function createRetries(now = (): number => performance.now()): Retries {
  const entries = new Map<Hash, { tries: number; dueAt: number }>();
  const resting = (): [Hash, { dueAt: number }][] => [...entries].filter(([, { dueAt }]) => dueAt > now());

  return {
    isDue: (id) => (entries.get(id)?.dueAt ?? 0) <= now(),
    start(id) {
      const tries = entries.get(id)?.tries ?? 0;
      entries.delete(id);
      entries.set(id, { tries, dueAt: Number.POSITIVE_INFINITY });
      const [oldest] = entries.keys();
      if (oldest && entries.size > REMEMBERED) entries.delete(oldest);
    },
    finish(id, { status }) {
      const entry = entries.get(id);
      if (!entry) return;
      // What was sent is left alone for the longest wait, and starts afresh if it turns out not to have landed.
      const delay =
        status === "sent" ? LONGEST_MS.sent : Math.min(FIRST_MS * 2 ** entry.tries, LONGEST_MS[status]);
      entry.tries = status === "sent" ? 0 : entry.tries + 1;
      entry.dueAt = now() + delay;
    },
    resting: () => resting().map(([id]) => id),
    nextMs: () =>
      resting().reduce(
        // When a try that is under way will be due is not known yet.
        (soonest, [, { dueAt }]) => Math.min(soonest, Number.isFinite(dueAt) ? dueAt - now() : 2 * FIRST_MS),
        Number.POSITIVE_INFINITY,
      ),
  };
}
