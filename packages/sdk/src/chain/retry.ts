import { backoffMs, memo, sleep, stringify } from "@quorate/protocol";
import type { Connection } from "../connection.ts";
import { errorKindOf, isBehind, type RpcErrorKind, retryAfterMs, toRpcError } from "./failures.ts";

/** How often a read is repeated. A kept-alive connection may have been closed just as it was used. */
const retries: Record<RpcErrorKind, number> = {
  quota: 5,
  busy: 2,
  unreachable: 1,
  timeout: 0,
  denied: 0,
  refused: 0,
};

const BACKOFF = { firstMs: 200, maxMs: 10_000 };

/** A load balancer's next backend usually has the block, so the first retry comes at once. */
export const LAG_PAUSES_MS: readonly number[] = [20, 80, 200, 400, 800];

const headReads = new WeakMap<Connection["client"], Map<string, Promise<unknown>>>();

/** Reads the head. Callers that ask together share one call, which is sent after all of them have asked. */
export function sendForHead(
  connection: Connection,
  method: string,
  params: readonly unknown[] = [],
): Promise<unknown> {
  const unsent = memo(headReads, connection.client, () => new Map());
  const key = stringify([method, params]);
  return memo(unsent, key, () =>
    Promise.resolve().then(() => {
      unsent.delete(key);
      return send(connection, method, params);
    }),
  );
}

/** Sends one read, and repeats it for as long as its kind of failure may pass. */
export async function send(
  { client }: Connection,
  method: string,
  params: readonly unknown[] = [],
  { lagRetries = LAG_PAUSES_MS.length }: { lagRetries?: number } = {},
): Promise<unknown> {
  const lagPauses = LAG_PAUSES_MS.slice(0, lagRetries);
  for (let failures = 0; ; ) {
    try {
      const result = await client.request({ method, params } as never, { retryCount: 0 });
      const lacksBlock = result === null && method === "eth_getBlockByNumber";
      if (!lacksBlock || lagPauses.length === 0) return result;
      await sleep(lagPauses.shift() ?? 0);
    } catch (error) {
      if (isBehind(error) && lagPauses.length > 0) {
        await sleep(lagPauses.shift() ?? 0);
        continue;
      }
      const pauseMs = Math.max(retryAfterMs(error) ?? 0, backoffMs(failures, BACKOFF));
      if (failures++ >= retries[errorKindOf(error)] || pauseMs > BACKOFF.maxMs) throw toRpcError(error);
      await sleep(pauseMs);
    }
  }
}
