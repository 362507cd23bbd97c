import type { Connection } from "@quorate/sdk";
import { getLogs, type LogFilter, type MinedLog } from "@quorate/sdk/internal";

export const FIRST_SPAN = 16;

/** `stoppedAt` is the oldest block that was searched, if the calls ran out before the search did. */
export type Found = { logs: MinedLog[]; stoppedAt?: number };

/**
 * Searches backwards and stops once it has more than `wanted`, since a busy token logs millions of times in the
 * range. It makes at most `maxCalls`, however few blocks the RPC allows in one.
 */
export async function newestLogs(
  connection: Connection,
  filter: LogFilter,
  { wanted, maxCalls }: { wanted: number; maxCalls: number },
): Promise<Found> {
  let calls = 0;
  const request = (call: never, options: never): Promise<unknown> =>
    ++calls > maxCalls
      ? Promise.reject(new Error("it allows too few blocks of logs in a call"))
      : connection.client.request(call, options);
  const metered = { ...connection, client: { ...connection.client, request } } as unknown as Connection;

  let logs: MinedLog[] = [];
  let span = FIRST_SPAN;
  for (let { toBlock } = filter; toBlock >= filter.fromBlock && logs.length <= wanted; ) {
    const fromBlock = Math.max(toBlock - span + 1, filter.fromBlock);
    const before = calls;
    try {
      logs = (await getLogs(metered, { ...filter, fromBlock, toBlock })).concat(logs);
    } catch (error) {
      if (calls <= maxCalls || toBlock === filter.toBlock) throw error;
      return { logs, stoppedAt: toBlock + 1 };
    }
    toBlock = fromBlock - 1;
    if (calls - before === 1) span *= 4;
  }
  return { logs };
}
