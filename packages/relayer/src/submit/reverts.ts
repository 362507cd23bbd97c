import { backoffMs, createCache, keepOnErasure } from "@quorate/protocol";
import { subjectOf, type Task } from "../task.ts";

/**
 * Counts the times that gas was spent on a subject in vain. A target can pass every gas estimate and still
 * revert in a block, so each revert makes the next try wait four times as long: eleven tries fill a week.
 */
export type RevertCounts = {
  add(task: Task): void;
  has(task: Task): boolean;
  isBackingOff(task: Task): boolean;
};

const BACKOFF = { firstMs: 1_000, factor: 4, maxMs: Number.POSITIVE_INFINITY };
const REMEMBERED = 10_000;

export function createRevertCounts(now = (): number => performance.now()): RevertCounts {
  const counts = keepOnErasure(createCache<{ count: number; until: number }>(REMEMBERED));
  return {
    add(task) {
      const subject = subjectOf(task);
      const count = counts.get(subject)?.count ?? 0;
      counts.set(subject, { count: count + 1, until: now() + backoffMs(count, BACKOFF) });
    },
    has: (task) => counts.has(subjectOf(task)),
    isBackingOff: (task) => now() < (counts.get(subjectOf(task))?.until ?? 0),
  };
}
