import { subjectOf, type Task } from "./task.ts";

/**
 * Counts the times that gas was spent on a subject in vain. A target can pass every rehearsal and still
 * revert in a block, so each strike makes the next try wait four times as long: eleven tries fill a week.
 */
export type Strikes = {
  add(task: Task): void;
  has(task: Task): boolean;
  isResting(task: Task): boolean;
};

const FIRST_REST_MS = 1_000;
const REMEMBERED = 10_000;

export function createStrikes(now = (): number => performance.now()): Strikes {
  const struck = new Map<string, { count: number; until: number }>();
  return {
    add(task) {
      const subject = subjectOf(task);
      const count = struck.get(subject)?.count ?? 0;
      struck.delete(subject);
      struck.set(subject, { count: count + 1, until: now() + FIRST_REST_MS * 4 ** count });
      const [oldest] = struck.keys();
      if (oldest !== undefined && struck.size > REMEMBERED) struck.delete(oldest);
    },
    has: (task) => struck.has(subjectOf(task)),
    isResting: (task) => now() < (struck.get(subjectOf(task))?.until ?? 0),
  };
}
