// Finds logs that the contracts' state says exist, at a cost that does not grow with the chain.
import { sleep } from "@quorate/protocol";
import { LRUCache } from "lru-cache";
import { contains } from "ox/Bloom";
import { type Address, numberToHex } from "viem";
import type { Connection } from "../connection.ts";
import { errorKindOf, isBehind } from "./failures.ts";
import { inOrder, type LogFilter, type LogTopics, logSpanOf, type MinedLog, tryLogs } from "./logs.ts";
import { LAG_PAUSES_MS } from "./retry.ts";
import { getBlockNumber, request } from "./rpc.ts";

/** A range that takes no more calls than this is simply read. */
export const FEW_CALLS = 3;

/** Every log of a range, or `undefined` if the RPC would need more than a few calls for it. */
export async function getLogsIfFew(
  connection: Connection,
  filter: LogFilter,
): Promise<MinedLog[] | undefined> {
  const found: MinedLog[][] = [];
  for (let { fromBlock } = filter; fromBlock <= filter.toBlock; ) {
    const span = logSpanOf(connection);
    if (filter.toBlock - fromBlock >= span * FEW_CALLS) return undefined;
    const toBlock = Math.min(fromBlock + span - 1, filter.toBlock);
    const logs = await tryLogs(connection, { ...filter, fromBlock, toBlock }).catch(unlessRefused);
    if (!logs && fromBlock === toBlock) return undefined;
    if (!logs) continue;
    found.push(logs);
    fromBlock = toBlock + 1;
  }
  return inOrder(found.flat());
}

/** The logs of as many of a range's last blocks as one call gives, however wrong the known span was. */
export async function getNewestLogs(connection: Connection, filter: LogFilter): Promise<MinedLog[]> {
  for (;;) {
    const fromBlock = Math.max(filter.toBlock - logSpanOf(connection) + 1, filter.fromBlock);
    const logs = fromBlock > filter.toBlock ? [] : await tryLogs(connection, { ...filter, fromBlock });
    if (logs) return logs;
  }
}

/** The logs of these blocks, and of any between that the same calls cover. A block that is refused gives none. */
export async function getLogsAt(
  connection: Connection,
  filter: LogTopics,
  blockNumbers: Iterable<number>,
): Promise<MinedLog[]> {
  const found: MinedLog[][] = [];
  let left = [...new Set(blockNumbers)].sort((a, b) => a - b);
  for (let [fromBlock] = left; fromBlock !== undefined; [fromBlock] = left) {
    const end = fromBlock + logSpanOf(connection);
    const toBlock = left.findLast((number) => number < end) ?? fromBlock;
    const logs = await tryLogs(connection, { ...filter, fromBlock, toBlock }).catch(unlessRefused);
    if (!logs && fromBlock < toBlock) continue;
    found.push(logs ?? []);
    left = left.filter((number) => number > toBlock);
  }
  return inOrder(found.flat());
}

function unlessRefused(error: unknown): undefined {
  if (errorKindOf(error) !== "refused" || isBehind(error)) throw error;
  return undefined;
}

/**
 * Reads a range from both ends in turn, until `isWhole`. What is sought has most often just happened,
 * or happened soon after the last that was known.
 */
export async function searchLogs(
  connection: Connection,
  filter: LogFilter,
  { isWhole }: { isWhole(logs: MinedLog[], calls: number): boolean },
): Promise<MinedLog[]> {
  let found: MinedLog[] = [];
  let { fromBlock, toBlock } = filter;
  let newest: LogFilter | undefined;
  for (let calls = 0; fromBlock <= toBlock && !isWhole(found, calls); ) {
    const width = Math.min(logSpanOf(connection), toBlock - fromBlock + 1) - 1;
    const isTop = calls % 2 === 0;
    const range = isTop ? { fromBlock: toBlock - width, toBlock } : { fromBlock, toBlock: fromBlock + width };
    const logs = await tryLogs(connection, { ...filter, ...range });
    if (!logs) continue;
    if (logs.length > 0) found = inOrder([...found, ...logs]);
    if (isTop) toBlock = range.fromBlock - 1;
    else fromBlock = range.toBlock + 1;
    // A backend that lags leaves out the newest logs with no error, so they are read again as the search goes on.
    newest ??= { ...filter, ...range };
    if (Number.isInteger(Math.log2(++calls)) && calls > 1 && !isWhole(found, calls)) {
      found = inOrder([...found, ...((await tryLogs(connection, newest)) ?? [])]);
    }
  }
  return found;
}

/** Where a log was, when that was not where its contract said. */
const foundIn = new LRUCache<string, number>({ max: 10_000 });

/**
 * The one log that a contract's state says exists. The `block.number` that it stored is only the first place to
 * look, since on Arbitrum that is Ethereum's. `key` names the log, so that it is searched for only once.
 */
export async function findLog(
  connection: Connection,
  filter: LogTopics,
  { key, blockNumber }: { key: string; blockNumber: number },
): Promise<MinedLog[]> {
  const { startBlock, startBlockHash } = connection.deployment;
  const name = `${startBlockHash} ${key}`;
  const likely = foundIn.get(name) ?? blockNumber;
  const isWhole = (logs: MinedLog[]): boolean => logs.length > 0;
  const lookThere = (): Promise<MinedLog[]> =>
    getLogsAt(connection, filter, likely < startBlock ? [] : [likely]).catch((error) =>
      isBehind(error) ? [] : Promise.reject(error),
    );
  const there = await lookThere();
  if (isWhole(there)) return there;

  const toBlock = await getBlockNumber(connection);
  const isNew = Math.abs(toBlock - likely) < 2;
  const again = await retryUntilWhole(lookThere, (logs) => !isNew || isWhole(logs));
  if (isWhole(again)) return again;
  const address = [filter.address ?? []].flat()[0];
  if (address && likely <= toBlock && (await isPruned(connection, address, likely))) return [];

  const found = await searchLogs(connection, { ...filter, fromBlock: startBlock, toBlock }, { isWhole });
  if (found[0]) foundIn.set(name, Number(found[0].blockNumber));
  return found;
}

/** Repeats a look at recent logs for a moment, since a backend that lags leaves the newest out with no error. */
export async function retryUntilWhole<Found>(
  look: () => Promise<Found>,
  isWhole: (found: Found) => boolean,
): Promise<Found> {
  let found = await look();
  for (const pauseMs of LAG_PAUSES_MS) {
    if (isWhole(found)) break;
    await sleep(pauseMs);
    found = await look();
  }
  return found;
}

/**
 * Whether a block's header shows logs of `address`, and yet the RPC has no logs of that block at all. Only then is a
 * member's word taken for what they were.
 */
export async function isPruned(
  connection: Connection,
  address: Address,
  blockNumber: number,
): Promise<boolean> {
  const block = await request(connection, "eth_getBlockByNumber", [numberToHex(blockNumber), false]);
  if (!block?.logsBloom || !contains(block.logsBloom, address)) return false;
  return (await getLogsAt(connection, {}, [blockNumber])).length === 0;
}
