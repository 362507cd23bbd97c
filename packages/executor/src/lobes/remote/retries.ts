import { backoffMs, sleep } from "@quorate/protocol";
import { withoutQuotations } from "@quorate/sdk/internal";
import { Outage, Unusable } from "./failures.ts";

const RETRIES = 3;
const FIRST_PAUSE_MS = 500;
/** A longer wait ends the run, and a later job takes the request up. */
const MAX_PAUSE_MS = 30_000;
/** So that one absurd header does not shut a model off until a restart. */
const MAX_QUIET_MS = 600_000;

export type Retry = <Result>(call: () => Promise<Result>, signal: AbortSignal) => Promise<Result>;

/** Retries one model's outages. A wait that the provider asks for holds for every run on that model. */
export function createRetry(): Retry {
  let quiet: { until: number; outage: Outage } | undefined;

  return async (call, signal) => {
    for (let retries = 0; ; retries++) {
      while (quiet && quiet.until > performance.now()) {
        const waitMs = quiet.until - performance.now();
        if (waitMs > MAX_PAUSE_MS) throw quiet.outage;
        await sleep(waitMs, signal);
        signal.throwIfAborted();
      }
      try {
        return await call();
      } catch (outage) {
        // One such reply may be a proxy's fault. The operator may be paying for each, so a second ends the run.
        if (outage instanceof Unusable && retries === 0) {
          await sleep(FIRST_PAUSE_MS, signal);
          continue;
        }
        if (!(outage instanceof Outage)) throw outage;
        if (outage.waitMs !== undefined) {
          const until = performance.now() + Math.min(outage.waitMs, MAX_QUIET_MS);
          if (!quiet || until > quiet.until) {
            // Other runs are given this one, and the provider's words may quote this run's prompt.
            quiet = { until, outage: new Outage(withoutQuotations(outage.message), outage.waitMs) };
          }
        }
        if (retries === RETRIES) throw outage;
        // Jitter: an agent's executors fail together, and should not all retry at once.
        const pauseMs =
          backoffMs(retries, { firstMs: FIRST_PAUSE_MS, maxMs: MAX_PAUSE_MS }) * (0.5 + Math.random() / 2);
        if (outage.waitMs === undefined) await sleep(pauseMs, signal);
      }
    }
  };
}
