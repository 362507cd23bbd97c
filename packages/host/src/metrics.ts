import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Routes } from "./routes.ts";

type Labels = Record<string, string>;

/** What one node tells Prometheus. Every name gets the prefix `quorate_`. */
export type Metrics = {
  /** Returns a function that sets a gauge. */
  gauge(name: string, help: string, labelNames?: string[]): (value: number, labels?: Labels) => void;
  /** A gauge that is read at each scrape. */
  sample(name: string, help: string, read: () => number): void;
  /** Returns a function that adds to a counter. */
  counter(name: string, help: string, labelNames?: string[]): (amount: number, labels?: Labels) => void;
  /** The same routes, with each call counted and timed. */
  measure(routes: Routes): Routes;
  /** Answers `GET /metrics`. */
  respond(): Promise<Response>;
};

/** Strangers choose the paths that they call, and each label costs memory. */
const MAX_ROUTES = 100;

export function createMetrics(): Metrics {
  const registry = new Registry();
  const define = (name: string, help: string, labelNames: string[] = []) => ({
    name: `quorate_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const calls = new Histogram({
    ...define("call_seconds", "Calls answered. Long polls count their wait.", ["route", "status"]),
    buckets: [0.01, 0.05, 0.25, 1, 5, 25],
  });
  const knownRoutes = new Set<string>();
  let isCollecting = false;

  return {
    gauge(...definition) {
      const gauge = new Gauge(define(...definition));
      return (value, labels = {}) => gauge.set(labels, value);
    },
    sample(name, help, read) {
      const gauge: Gauge = new Gauge({ ...define(name, help), collect: () => gauge.set(read()) });
    },
    counter(...definition) {
      const counter = new Counter(define(...definition));
      return (amount, labels = {}) => counter.inc(labels, amount);
    },
    measure: (routes) => async (request) => {
      const stop = calls.startTimer();
      const response = await routes(request);
      const { pathname } = new URL(request.url);
      if (response.ok && knownRoutes.size < MAX_ROUTES) knownRoutes.add(pathname);
      stop({ route: knownRoutes.has(pathname) ? pathname : "other", status: response.status });
      return response;
    },
    async respond() {
      // The process's own figures take a timer to sample, which a node that nobody scrapes is spared.
      if (!isCollecting) collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
      isCollecting = true;
      return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
    },
  };
}
