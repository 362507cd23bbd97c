import { backoffMs, describeError, saysBlockIsMissing, sleep } from "@quorate/protocol";
import { createPublicClient, custom, numberToHex, type PublicClient } from "viem";

type Call = { method: string; params?: unknown[] };

/** Each names its block second. */
const readsState = /^eth_(call|estimateGas|getBalance|getCode|getTransactionCount)$/;

/** A deployment can wait for a minute, so it also retries errors that may only mean a lagging backend. */
const mayLag = /current head|invalid block|indexing is in progress/i;

/** Hardhat's words and viem's. A kept-alive connection may have been closed just as it was used. */
const dropped = /failed to make \w+ request|HTTP request failed/i;
const ATTEMPTS_IF_DROPPED = 3;

/** With the pauses below, about a minute. */
const ATTEMPTS = 36;

/**
 * A client with monotonic reads: none is of a block before one that it has seen, in a receipt or as the head.
 * A backend that lags would take `latest` for its own, and estimate a call to a contract that it lacks as a
 * plain transfer. Asked for a block by number, it has to fail, and the call is retried.
 */
export function withMonotonicReads(client: PublicClient): PublicClient {
  let highest = 0;
  const saw = (number: unknown): void => {
    highest = Math.max(highest, Number(number ?? 0));
  };

  async function retried(call: Call): Promise<unknown> {
    for (let attempt = 1; ; attempt++) {
      const isLast = attempt === ATTEMPTS;
      try {
        const result = await client.request(call as never);
        if (result !== null || call.method !== "eth_getBlockByNumber" || isLast) return result;
      } catch (error) {
        const reason = describeError(error);
        const mayPass =
          saysBlockIsMissing(reason) ||
          mayLag.test(reason) ||
          (dropped.test(reason) && attempt < ATTEMPTS_IF_DROPPED);
        if (isLast || !mayPass) throw error;
      }
      await sleep(backoffMs(attempt, { firstMs: 25 }));
    }
  }

  async function request({ method, params = [] }: Call): Promise<unknown> {
    const [subject, block = "latest"] = params;
    if (readsState.test(method) && block === "latest") {
      saw(await retried({ method: "eth_blockNumber" }));
      return retried({ method, params: [subject, numberToHex(highest), ...params.slice(2)] });
    }
    const result = await retried({ method, params });
    if (method === "eth_getTransactionReceipt") saw(Object(result).blockNumber);
    return result;
  }

  return createPublicClient({ transport: custom({ request }, { retryCount: 0 }), ccipRead: false });
}
