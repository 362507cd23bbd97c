/** Resolves after `ms`, or at once on abort. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal?.addEventListener("abort", done);
  });
}

/** Exponential back-off: the pause after `retries` earlier ones. It grows by `factor` from `firstMs` to `maxMs`. */
export function backoffMs(
  retries: number,
  { firstMs, maxMs = 2_000, factor = 2 }: { firstMs: number; maxMs?: number; factor?: number },
): number {
  return Math.min(firstMs * factor ** retries, maxMs);
}

/**
 * Runs `task` with a signal that aborts when one of `signals` does, or after `timeoutMs`. Unlike
 * `AbortSignal.any` and `AbortSignal.timeout`, it leaves no listener or timer behind once the task has ended.
 */
export async function within<Result>(
  { signals, timeoutMs }: { signals: readonly (AbortSignal | undefined)[]; timeoutMs?: number },
  task: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const follow = (): void => controller.abort(signals.find((it) => it?.aborted)?.reason);
  const expire = (): void =>
    controller.abort(new DOMException("The operation was aborted due to timeout", "TimeoutError"));
  const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
  if (signals.some((it) => it?.aborted)) follow();
  for (const signal of signals) signal?.addEventListener("abort", follow);
  try {
    return await task(controller.signal);
  } finally {
    clearTimeout(timer);
    for (const signal of signals) signal?.removeEventListener("abort", follow);
  }
}

/** Runs `task` once at a time. A run under way may have read stale state, so callers share the next one. */
export function shareNextRun<Result>(task: () => Promise<Result>): () => Promise<Result> {
  let running: Promise<unknown> = Promise.resolve();
  let queued: Promise<Result> | undefined;
  return () =>
    (queued ??= running.then(() => {
      queued = undefined;
      const run = task();
      running = run.catch(() => {});
      return run;
    }));
}
