import type { Connection } from "@quorate/sdk";
import { inOrder, type LogFilter, logSpanOf, type MinedLog, tryLogs } from "@quorate/sdk/internal";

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
  let logs: MinedLog[] = [];
  let span = FIRST_SPAN;
  for (let calls = 0, { toBlock } = filter; toBlock >= filter.fromBlock && logs.length <= wanted; calls++) {
    if (calls === maxCalls) return { logs, stoppedAt: toBlock + 1 };
    span = Math.min(span, logSpanOf(connection));
    const fromBlock = Math.max(toBlock - span + 1, filter.fromBlock);
    const found = await tryLogs(connection, { ...filter, fromBlock, toBlock });
    if (!found) continue;
    logs = inOrder(found).concat(logs);
    toBlock = fromBlock - 1;
    span *= 4;
  }
  return { logs };
}
