/** Simulated time, in milliseconds. It jumps from one timer to the next, so nothing waits. */
export type Time = {
  now(): number;
  /** Timers that are due together fire in the order in which they were set. */
  setTimer(ms: number, fire: () => void): () => void;
  sleep(ms: number): Promise<void>;
  runUntil(isDone: () => boolean): Promise<void>;
};

type Timer = { at: number; fire: (() => void) | undefined };

export function createTime(): Time {
  /** The latest first. */
  const timers: Timer[] = [];
  let now = 0;

  const setTimer: Time["setTimer"] = (ms, fire) => {
    const timer: Timer = { at: now + Math.max(ms, 0), fire };
    if (timer.at < Infinity) timers.splice(timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer);
    return () => {
      timer.fire = undefined;
    };
  };

  return {
    now: () => now,
    setTimer,
    sleep: (ms) => new Promise((resolve) => setTimer(ms, resolve)),
    async runUntil(isDone) {
      while (!isDone()) {
        // A tick comes only once every promise that can settle has.
        await new Promise(process.nextTick);
        while (timers.length > 0 && !timers.at(-1)?.fire) timers.pop();
        const timer = timers.pop();
        if (!timer) return;
        now = timer.at;
        timer.fire?.();
      }
    },
  };
}
