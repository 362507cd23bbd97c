import { readCapped, readJson } from "@quorate/protocol";
import { z } from "zod";
import { failureOf, Outage, type Target, Unusable, unusable, withoutSecrets } from "./failures.ts";
import { withoutKey } from "./secrets.ts";

const MAX_BODY_BYTES = 4 * 2 ** 20;

/** Gateways that have already sent a 200 put the failure in the body. Others give a blank `error` with a good reply. */
const LateFailure = z.object({
  error: z.union([
    z.object({ code: z.int().min(400) }),
    z.object({ message: z.string().min(1) }).transform(() => ({ code: 502 })),
  ]),
});

/**
 * The `fetch` that the AI SDK is given. It throws each failure as what it means, and no key gets past it.
 * `tidy` is given a reply before the AI SDK is.
 */
export function createTransport(target: Target, tidy = (reply: unknown): unknown => reply): typeof fetch {
  return async (url, init) => {
    const { response, body } = await exchange(target, url, init);
    const { ok, status, headers } = response;
    const failed = ok ? readJson(LateFailure, body)?.error.code : status;
    if (failed) throw failureOf(target, { status: failed, headers }, body);
    if (body.trimStart().startsWith("<")) throw unusable(target, "is a web page, not JSON");
    const reply = JSON.parse(body, (_field, value) =>
      typeof value === "string" ? withoutKey(value, target.key) : value,
    );
    return Response.json(tidy(reply));
  };
}

export async function exchange(
  target: Target,
  url: RequestInfo | URL,
  init: RequestInit | undefined,
): Promise<{ response: Response; body: string }> {
  try {
    // A redirect to another host would take Anthropic's key header with it.
    const response = await fetch(url, { ...init, redirect: "manual" });
    const bytes = await readCapped(response.body, MAX_BODY_BYTES);
    if (!bytes) throw unusable(target, `is over ${MAX_BODY_BYTES / 2 ** 20} MiB`);
    return { response, body: Buffer.from(bytes).toString() };
  } catch (error) {
    init?.signal?.throwIfAborted();
    if (error instanceof Unusable) throw error;
    const { cause, message } = Object(error);
    const reason = withoutSecrets(String(cause?.code ?? cause?.message ?? message), target);
    throw new Outage(
      `${target.name} cannot be reached (${reason}). The executor's operator must check that it is running, and its URL.`,
    );
  }
}
