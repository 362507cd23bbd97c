// Reads a contract's logs in as few calls as the RPC allows: a full range at a time, or else every few polls.
import { type Pin, TRIGGER_SECONDS, type Watching } from "@quorate/protocol";
import { type Connection, getPin } from "@quorate/sdk";
import { logSpanOf, type MinedLog, tryLogs } from "@quorate/sdk/internal";
import { topicsOf } from "@quorate/validation";
import type { Find, Watch } from "./watch.ts";

/** How many of an idle node's polls a range that is not yet full waits for. */
const POLLS_PER_READ = 5;

/** After an outage, the rest waits for the next poll. */
const MAX_CALLS_AT_ONCE = 50;

/** The most calls that one event trigger makes in a day, where an RPC gives `span` blocks of logs in a call. */
export function logCallsPerDay(chain: { blockMs: number; span: number; idleMs: number }): number {
  const { blockMs, span, idleMs } = chain;
  // Full ranges are read as they fill. A part of one is read only if none has been for some polls.
  return 86_400_000 / Math.min(span * blockMs, POLLS_PER_READ * idleMs);
}

/** The last block before `landed` that is too old for its events to fire, and no earlier than `from`. */
async function lastTooOld(connection: Connection, from: number, landed: Pin): Promise<number> {
  const isTooOld = async (number: number): Promise<boolean> =>
    (await getPin(connection, number)).timestamp + TRIGGER_SECONDS < landed.timestamp;
  const isFar = landed.number - from > MAX_CALLS_AT_ONCE * logSpanOf(connection);
  if (!isFar || !(await isTooOld(from + 1))) return from;
  let [low, high] = [from + 1, landed.number];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (await isTooOld(middle)) low = middle;
    else high = middle;
  }
  return low;
}

export async function watchLogs(watch: Watch, on: Watching<"event">): Promise<Find> {
  const { connection, firings, runtime, idleMs } = watch;
  const filter = { address: on.contract, topics: topicsOf(on, watch) };
  /** A restart or a reorg resumes after this block, which is final. */
  let saved = (await firings.getCursor()) ?? on.afterBlock;
  await firings.setCursor(saved);
  let [read, readAt] = [saved, Number.NEGATIVE_INFINITY];
  let reorgs: number | undefined;
  /** A backend that lags leaves out the newest logs with no error, so a block is read a poll after it was seen. */
  let [aged, aging] = [0, { number: 0, at: Number.NEGATIVE_INFINITY }];

  async function queue(logs: MinedLog[], time: number): Promise<void> {
    for (const [txHash, own] of Map.groupBy(logs, (log) => log.transactionHash))
      for (const index of own.keys()) await firings.add({ kind: "log", txHash, index }, time);
  }

  return async (seen) => {
    const { landed, final } = seen;
    const now = runtime.clock.now();
    if (seen.reorgs !== reorgs) [read, reorgs] = [saved, seen.reorgs];
    if (now - aging.at >= idleMs / 2) [aged, aging] = [aging.number, { number: landed.number, at: now }];
    const last = Math.min(aged, landed.number);

    const tooOld = await lastTooOld(connection, read, landed);
    if (tooOld > read) {
      const reason = `Blocks ${read + 1} to ${tooOld} were never searched by this member, and are now too old.`;
      await watch.miss({ kind: "slot", time: landed.timestamp }, landed.timestamp, reason);
      read = tooOld;
    }
    for (let calls = 0; read < last && calls < MAX_CALLS_AT_ONCE; calls++) {
      const full = read + logSpanOf(connection);
      if (full > last && now - readAt < POLLS_PER_READ * idleMs) break;
      const toBlock = Math.min(full, last);
      const logs = await tryLogs(connection, { ...filter, fromBlock: read + 1, toBlock });
      if (!logs) continue;
      await queue(logs, landed.timestamp);
      [read, readAt] = [toBlock, now];
    }
    if (Math.min(read, final) <= saved) return;
    saved = Math.min(read, final);
    await firings.setCursor(saved);
  };
}
