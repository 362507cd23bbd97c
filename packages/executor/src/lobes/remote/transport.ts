import { readJson } from "@quorate/protocol";
import { z } from "zod";
import { failureOf, Outage, type Target, withoutSecrets } from "./failures.ts";
import { withoutKey } from "./secrets.ts";

const MAX_BODY_BYTES = 4 * 2 ** 20;

/** Gateways that have already sent a 200 put the failure in the body. */
const LateFailure = z.object({ error: z.object({ code: z.int().min(400).catch(502) }) });

/** The `fetch` that the AI SDK is given. It throws each failure as what it means, and no key gets past it. */
export function createTransport(target: Target): typeof fetch {
  return async (url, init) => {
    const { response, body } = await exchange(target, url, init);
    const { ok, status, headers } = response;
    const failed = ok ? readJson(LateFailure, body)?.error.code : status;
    if (failed) throw failureOf(target, { status: failed, headers }, body);
    return Response.json(JSON.parse(body, (_field, value) => clean(target, value)));
  };
}

async function exchange(target: Target, url: RequestInfo | URL, init: RequestInit | undefined) {
  try {
    // A redirect to another host would take Anthropic's key header with it.
    const response = await fetch(url, { ...init, redirect: "manual" });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) throw new Error(`its reply is over ${MAX_BODY_BYTES} bytes`);
      chunks.push(chunk);
    }
    return { response, body: Buffer.concat(chunks).toString() };
  } catch (error) {
    init?.signal?.throwIfAborted();
    const { cause, message } = Object(error);
    const reason = withoutSecrets(String(cause?.code ?? cause?.message ?? message), target);
    throw new Outage(
      `${target.name} gives no reply (${reason}). The executor's operator must check that it is running, and its URL.`,
    );
  }
}

function clean({ api, key }: Target, value: unknown): unknown {
  if (typeof value === "string") return withoutKey(value, key);
  const call = api === "openai" ? Object(value).function : undefined;
  // Chat Completions has arguments as text, and the AI SDK insists. Some servers give null or an object.
  if (typeof call?.name === "string" && typeof call.arguments !== "string") {
    call.arguments = JSON.stringify(call.arguments ?? null);
  }
  return value;
}
