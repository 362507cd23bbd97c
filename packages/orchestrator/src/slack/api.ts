import type { Logger } from "@quorate/host";
import { describeError, sleep } from "@quorate/protocol";
import { type Logger as BoltLogger, LogLevel, webApi } from "@slack/bolt";

const TIMEOUT_MS = 20_000;

/** The library's own retries are off: it would send a post again without knowing whether the first arrived. */
export function clientOptionsOf(apiUrl: string): webApi.WebClientOptions {
  return {
    slackApiUrl: apiUrl,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    timeout: TIMEOUT_MS,
  };
}

/** Makes a call, and makes it again after each 429, once its `Retry-After` is over. */
export async function patiently<Result>(call: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (;;) {
    signal.throwIfAborted();
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof webApi.WebAPIRateLimitedError)) throw error;
      await sleep(Math.max(error.retryAfter, 1) * 1_000, signal);
    }
  }
}

/** Slack's errors that are retryable, or that the operator can fix. */
const TRANSIENT =
  /^(internal_error|fatal_error|service_unavailable|request_timeout|rate_?limited|team_added_to_org|org_login_required|invalid_auth|not_authed|token_\w+|account_inactive|missing_scope)$/;

/** Slack's name for an error that is not retryable, such as `is_archived`. Any other is thrown again. */
export function refusalIn(error: unknown): string {
  if (error instanceof webApi.WebAPIPlatformError && !TRANSIENT.test(error.data.error))
    return error.data.error;
  throw error;
}

/** Bolt's warnings and errors, in our log. Its other levels print whole messages. */
export function boltLoggerOf(log: Logger): BoltLogger {
  const ignore = (): void => {};
  const report = (...parts: unknown[]): void =>
    log.warn({ reason: parts.map(describeError).join(" ") }, "Slack's Bolt library reported a problem");
  return {
    debug: ignore,
    info: ignore,
    warn: report,
    error: report,
    setLevel: ignore,
    setName: ignore,
    getLevel: () => LogLevel.WARN,
  };
}
