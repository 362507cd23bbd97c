import { within } from "@quorate/protocol";
import { Webhook } from "standardwebhooks";

const TIMEOUT_MS = 15_000;

/**
 * Makes one attempt, and says why it failed if it did. A URL may hold a token and a receiver may echo anything, so the
 * reason quotes neither.
 */
export async function post(
  { url, secret }: { url: string; secret: string },
  { id, body }: { id: string; body: string },
  signal: AbortSignal,
): Promise<string | undefined> {
  const now = new Date();
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1_000)),
    "webhook-signature": new Webhook(secret).sign(id, now, body),
  };
  return within({ signals: [signal], timeoutMs: TIMEOUT_MS }, async (signal) => {
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
    await response.body?.cancel();
    return response.ok ? undefined : `status ${response.status}`;
  }).catch((error) => `no answer (${Object(error.cause).code ?? error.name})`);
}
