import { setTimeout as delay } from "node:timers/promises";
import { describeError, sleep } from "@quorate/protocol";
import type { Logger } from "./logger.ts";

/** `warning` needs the operator soon. `failed` means that the node cannot work. */
export type Status = "ok" | "warning" | "failed";

/** Unless all is well, `detail` gives the cause and the fix. */
export type Finding = { name: string; status: Status; detail: string };

export type HealthCheck = {
  name: string;
  /** What it means if `run` throws. `failed` unless given. */
  severity?: Exclude<Status, "ok">;
  /** Says what it saw if all is well, and else throws. */
  run(): Promise<string>;
};

export type Report = { status: Status; checks: Finding[] };

export async function runChecks(checks: readonly HealthCheck[], timeoutMs: number): Promise<Report> {
  const late = delay(timeoutMs, undefined, { ref: false });
  const findings = await Promise.all(
    checks.map(async ({ name, severity = "failed", run }): Promise<Finding> => {
      try {
        const detail = await Promise.race([run(), late]);
        if (detail !== undefined) return { name, status: "ok", detail };
        return {
          name,
          status: severity,
          detail: `The ${name} check timed out. Check that what it calls is up.`,
        };
      } catch (error) {
        return { name, status: severity, detail: describeError(error) };
      }
    }),
  );
  const worst = (["failed", "warning"] as const).find((status) =>
    findings.some((it) => it.status === status),
  );
  return { status: worst ?? "ok", checks: findings };
}

export type Health = {
  /** A recent report. Callers share it, so no number of them can spend the RPC's quota. */
  report(): Promise<Report>;
  /** Answers `GET /health`, with 503 if a check has failed. */
  respond(): Promise<Response>;
  /** Keeps checking until abort, so that a failure is logged even if nobody asks. */
  watch(signal: AbortSignal): Promise<void>;
};

const FRESH_MS = 2_000;
const CHECK_MS = 25_000;
const WATCH_MS = 60_000;

export function createHealth({ checks, log }: { checks: readonly HealthCheck[]; log: Logger }): Health {
  const statuses = new Map<string, Status>();
  let isStopped = false;
  let latest: Promise<Report> | undefined;

  async function look(): Promise<Report> {
    const report = await runChecks(checks, CHECK_MS);
    for (const { name, status, detail } of report.checks) {
      if (isStopped || status === (statuses.get(name) ?? "ok")) continue;
      statuses.set(name, status);
      if (status === "ok") log.info({ check: name, detail }, `health check passes again: ${name}`);
      else
        log[status === "failed" ? "error" : "warn"](
          { check: name, reason: detail },
          `health check is failing: ${name}`,
        );
    }
    setTimeout(() => (latest = undefined), FRESH_MS).unref();
    return report;
  }
  const report = (): Promise<Report> => (latest ??= look());

  return {
    report,
    async respond() {
      const body = await report();
      return Response.json(body, { status: body.status === "failed" ? 503 : 200 });
    },
    async watch(signal) {
      while (!signal.aborted) {
        void report();
        await sleep(WATCH_MS, signal);
      }
      // A check that is under way will find its store closed, which is not worth logging.
      isStopped = true;
    },
  };
}
