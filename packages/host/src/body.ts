// Anyone can sign an access token, and parsing JSON takes up to 20 times its size and stops all else meanwhile.
import { QuorateError, type Route } from "@quorate/protocol";
import type { Address } from "viem";
import { createRateLimit, KIB, MAX_BODY_BYTES, MIB, type Rate } from "./limits.ts";

/** The most that a route takes, in bytes, from any caller and from one that the node knows. */
export type BodyLimit = { anyone: number; known: number };

export type BodyRules = {
  limitOf(route: Route): BodyLimit;
  isKnown(caller: Address): boolean;
  /** Whether a caller who is not known may have the larger limit for one call. It is asked only if that matters. */
  mayExceed?(caller: Address, route: Route): Promise<boolean>;
};

/** No rate applies to this much of a body, so an ordinary call gets in whatever others send. */
const FREE_BYTES = 64 * KIB;

/** In bytes, for all callers together that are not known. */
const STRANGERS_RATE: Rate = { burst: MAX_BODY_BYTES, perSecond: 512 * KIB };

const unruled: BodyRules = {
  limitOf: () => ({ anyone: MAX_BODY_BYTES, known: MAX_BODY_BYTES }),
  isKnown: () => true,
};

const sizeOf = (bytes: number): string => (bytes < MIB ? `${bytes / KIB} KiB` : `${bytes / MIB} MiB`);

/** Reads a call's body. One of a stated length is refused unread, and any other as soon as it passes its limit. */
export function createBodyReader({
  limitOf,
  isKnown,
  mayExceed,
}: BodyRules = unruled): (request: Request, route: Route, caller: Address) => Promise<string> {
  const fits = createRateLimit(STRANGERS_RATE);

  return async (request, route, caller) => {
    const { anyone, known } = limitOf(route);
    const isStranger = !isKnown(caller);
    let limit = isStranger ? anyone : known;
    let bytes = 0;

    async function allow(more: number): Promise<void> {
      bytes += more;
      if (bytes > limit && bytes <= known && (await mayExceed?.(caller, route))) limit = known;
      if (bytes > limit) {
        const from = limit < known ? `, which is the most that this route takes from ${caller}` : "";
        throw new QuorateError("too_large", `The call is over ${sizeOf(limit)}${from}. Send less at once.`);
      }
      if (isStranger && bytes > FREE_BYTES && !fits("strangers", more)) {
        const message =
          "Too many large calls are arriving. Try again in a few seconds, or send less at once.";
        throw new QuorateError("rate_limited", message);
      }
    }

    const stated = request.headers.has("transfer-encoding") ? null : request.headers.get("content-length");
    // A body of a stated length is read far more cheaply than one that is counted as a stream.
    if (stated !== null && /^\d+$/.test(stated)) return allow(Number(stated)).then(() => request.text());
    const chunks: Uint8Array[] = [];
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      await allow(chunk.length);
      chunks.push(chunk);
    }
    return new TextDecoder().decode(Buffer.concat(chunks));
  };
}
