import type { Logger } from "@quorate/host";
import { describeError, sleep } from "@quorate/protocol";
import { type SocketModeReceiver, webApi } from "@slack/bolt";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 30_000;

/** What `apps.connections.open` may answer to a token that is still good. */
const OUTAGE =
  /^(internal_error|fatal_error|service_unavailable|request_timeout|rate_?limited|team_added_to_org|org_login_required)$/;

/**
 * Opens the socket again whenever it closes. It resolves on abort, and rejects once Slack refuses the token.
 * The library's own reconnection is off: it throws where nothing can catch it, even for a network's fault.
 */
export async function keepConnected(
  client: SocketModeReceiver["client"],
  { log, signal }: { log: Logger; signal: AbortSignal },
): Promise<void> {
  let closed = Promise.withResolvers<void>();
  client.on("disconnected", () => closed.resolve());
  for (let pauseMs = FIRST_PAUSE_MS; ; ) {
    await closed.promise;
    await sleep(pauseMs, signal);
    if (signal.aborted) return;
    closed = Promise.withResolvers();
    try {
      await client.start();
      pauseMs = FIRST_PAUSE_MS;
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof webApi.WebAPIPlatformError && !OUTAGE.test(error.data.error)) throw error;
      log.warn({ reason: describeError(error ?? "the socket closed") }, "could not reconnect to Slack");
      const retryAfterMs = error instanceof webApi.WebAPIRateLimitedError ? error.retryAfter * 1_000 : 0;
      pauseMs = Math.max(Math.min(2 * pauseMs, LONGEST_PAUSE_MS), retryAfterMs);
      closed.resolve();
    }
  }
}
