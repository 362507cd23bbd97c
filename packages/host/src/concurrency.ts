import { backoffMs, describeError, sleep, within } from "@quorate/protocol";
import type { Logger } from "./logger.ts";

/** Wakes whoever waits for a change. Take `count` before looking, and no notification in between is missed. */
export type Notifier = {
  readonly count: number;
  notify(): void;
  /** Resolves once the notifier has been notified more than `since` times, after `ms`, or on abort. */
  wait(since: number, ms: number, signal?: AbortSignal): Promise<void>;
};

export function createNotifier(): Notifier {
  const waiters = new Set<() => void>();
  let count = 0;
  return {
    get count() {
      return count;
    },
    notify() {
      count++;
      for (const wake of waiters) wake();
    },
    wait(since, ms, signal) {
      if (count > since || signal?.aborted) return Promise.resolve();
      return new Promise((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          waiters.delete(wake);
          signal?.removeEventListener("abort", wake);
          resolve();
        };
        const timer = setTimeout(wake, ms);
        waiters.add(wake);
        signal?.addEventListener("abort", wake);
      });
    },
  };
}

/** Looks again at each notification until `isReady` or the time is up, and gives the last look. */
export function longPoll<Value>(
  notifier: Notifier,
  options: {
    waitMs: number;
    signals: readonly AbortSignal[];
    look(): Promise<Value>;
    isReady(value: Value): boolean;
  },
): Promise<Value> {
  const { waitMs, signals, look, isReady } = options;
  const end = performance.now() + waitMs;
  return within({ signals }, async (signal) => {
    for (;;) {
      const since = notifier.count;
      const value = await look();
      const left = end - performance.now();
      if (isReady(value) || left <= 0) return value;
      await notifier.wait(since, left, signal);
      if (signal.aborted) return value;
    }
  });
}

/** Runs `step` again and again until abort. After a failure it backs off, and logs each new reason once. */
export async function repeat(
  options: { name: string; log: Logger; signal: AbortSignal },
  step: () => Promise<void>,
): Promise<void> {
  const { name, log, signal } = options;
  let failures = 0;
  let lastReason = "";
  while (!signal.aborted) {
    try {
      await step();
      failures = 0;
      lastReason = "";
    } catch (error) {
      if (signal.aborted) return;
      const reason = describeError(error);
      if (reason !== lastReason) log.warn({ reason }, `${name} failed; trying again`);
      lastReason = reason;
      await sleep(backoffMs(failures++, { firstMs: 100 }), signal);
    }
  }
}

/** Runs tasks that share a key one after another. */
export function createLocks<Key>(): <Result>(key: Key, task: () => Promise<Result>) => Promise<Result> {
  const tails = new Map<Key, Promise<unknown>>();
  return (key, task) => {
    const result = (tails.get(key) ?? Promise.resolve()).then(task);
    const release = (): void => void (tails.get(key) === tail && tails.delete(key));
    const tail = result.then(release, release);
    tails.set(key, tail);
    return result;
  };
}

/** Like `Promise.all`, but it fails only once every task has ended, so that none outlives its caller. */
export async function settleAll(tasks: readonly Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}

/** Work that nobody awaits, but that must end before its store closes. */
export type Background = {
  start(name: string, task: () => Promise<unknown>): void;
  settled(): Promise<void>;
};

export function createBackground(log: Logger): Background {
  const running = new Set<Promise<unknown>>();
  return {
    start(name, task) {
      const promise = task()
        .catch((error) => log.warn({ reason: describeError(error) }, `${name} failed`))
        .finally(() => running.delete(promise));
      running.add(promise);
    },
    async settled() {
      while (running.size > 0) await Promise.all(running);
    },
  };
}
