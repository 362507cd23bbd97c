import { type Pin, QuorateError, shareNextRun, sleep } from "@quorate/protocol";
import { LRUCache } from "lru-cache";
import { numberToHex } from "viem";
import { type At, request } from "./chain/rpc.ts";
import type { Connection } from "./connection.ts";
import { createPace, IDLE_MS } from "./pace.ts";

/** The chain's newest block, and the newest that is deep enough to act on. */
export type Blocks = {
  latest: Pin;
  landed: Pin;
  /** That of the latest block, in wei. */
  baseFee: bigint;
  /** The number of a block so old that no reorg is expected to reach it. It is 0 until one has been seen to age. */
  final: number;
  /** Rises whenever a block that had landed is no longer on the chain. */
  reorgs: number;
};

/** Follows the chain's head. It polls only while someone waits, so any number of roles can share one. */
export type BlockWatcher = {
  /** The blocks as the RPC gives them after this call was made. */
  refresh(): Promise<Blocks>;
  /** The blocks last seen, unless that was more than `maxAgeMs` ago. */
  current(maxAgeMs?: number): Promise<Blocks>;
  /**
   * Resolves once the latest block is not `latestHash`, or with the blocks last seen on abort. The RPC is polled at
   * the chain's own pace while any waiter `isUrgent`, and otherwise seldom.
   */
  next(latestHash: Pin["hash"], signal?: AbortSignal, isUrgent?: () => boolean): Promise<Blocks>;
  /** The blocks after a short wait, if need be, for `isReached`. They may still fall short. */
  reach(isReached: (blocks: Blocks) => boolean, signal?: AbortSignal): Promise<Blocks>;
  /** Polls quickly for a moment, because a block is expected. */
  hurry(): void;
};

/** The reorgs that nodes recover from by themselves. Ethereum is final after 768 s. */
export const REORG_SECONDS = 900;

/** For a waiter that only keeps up, and that nobody is waiting on. */
export const never = (): boolean => false;

/** For the reads that roles make at each block while idle. They wait a moment, so that all of them share one call. */
export function inBackground({ hash }: Pin): At {
  return { blockHash: hash, batchMs: 50 };
}

/** A head that is lower than one seen before is a backend that lags. Past these, it is syncing or was reset. */
const MAX_LAG = { chainSeconds: 300, blocks: 256, waitMs: 60_000 };

const REACH_PAUSES_MS = [20, 80, 300, 600, 1_000, 1_000];

type Link = { pin: Pin; parentHash: Pin["hash"]; baseFee: bigint };

async function getLink(connection: Connection, blockNumber?: number): Promise<Link> {
  const tag = blockNumber === undefined ? "latest" : numberToHex(blockNumber);
  const block = await request(connection, "eth_getBlockByNumber", [tag, false]);
  if (!block?.hash) {
    const which = blockNumber === undefined ? "a latest block" : `block ${blockNumber}`;
    throw new QuorateError("unavailable", `The RPC lacks ${which}. Let it catch up, or use another.`);
  }
  const pin = { number: Number(block.number), hash: block.hash, timestamp: Number(block.timestamp) };
  return { pin, parentHash: block.parentHash, baseFee: BigInt(block.baseFeePerGas ?? 0) };
}

/** The block with this number, or the latest. */
export async function getPin(connection: Connection, blockNumber?: number): Promise<Pin> {
  return (await getLink(connection, blockNumber)).pin;
}

async function descendsFrom(
  connection: Connection,
  { pin, parentHash }: Link,
  ancestor: Pin,
): Promise<boolean> {
  if (pin.number <= ancestor.number) return pin.hash === ancestor.hash;
  if (pin.number === ancestor.number + 1) return parentHash === ancestor.hash;
  return (await getPin(connection, ancestor.number)).hash === ancestor.hash;
}

/** The time that the next block is likely to carry. An idle chain's last block can be hours old. */
export function timeAfter(latest: Pin): number {
  return Math.max(latest.timestamp, Math.floor(Date.now() / 1_000));
}

/** Reads the head, and tells a lagging backend from a reorg. */
function createHeadReader(connection: Connection, confirmations: number): () => Promise<Blocks> {
  const hashes = new LRUCache<number, Pin["hash"]>({ max: 1_024 });
  /** Landed blocks about a minute apart, from the newest that is final. */
  const marks: Pin[] = [];
  let seen: Blocks | undefined;
  let lastHead: Pin["hash"][] = [];
  let levelAt = 0;

  function mayBeAncestor(pin: Pin, { latest }: Blocks): boolean {
    const isEarlier = pin.number < latest.number && pin.timestamp <= latest.timestamp;
    return isEarlier && (hashes.get(pin.number) ?? pin.hash) === pin.hash;
  }

  function finalAt(landed: Pin): number {
    const isFinal = (mark?: Pin): boolean => !!mark && landed.timestamp - mark.timestamp >= REORG_SECONDS;
    if (landed.timestamp >= (marks.at(-1)?.timestamp ?? 0) + 60) marks.push(landed);
    while (isFinal(marks[1])) marks.shift();
    return isFinal(marks[0]) ? (marks[0]?.number ?? 0) : 0;
  }

  return async () => {
    const head = await getLink(connection);
    const latest = head.pin;
    if (seen && mayBeAncestor(latest, seen)) {
      const isNear =
        seen.latest.timestamp - latest.timestamp <= MAX_LAG.chainSeconds &&
        seen.latest.number - latest.number <= MAX_LAG.blocks;
      if (isNear && performance.now() - levelAt <= MAX_LAG.waitMs) return seen;
      throw new QuorateError(
        "unavailable",
        `The RPC is at block ${latest.number}, and was at ${seen.latest.number}. Let it finish syncing, or use another.`,
      );
    }
    levelAt = performance.now();
    if (seen?.latest.hash === latest.hash) return seen;

    const depth = Math.max(latest.number - confirmations + 1, 0);
    const landed = depth === latest.number ? head : await getLink(connection, depth);
    // The last head descended from the last landed block, so what builds on it or on its parent needs no call.
    const isOnLastHead = [landed.pin.hash, landed.parentHash].some((hash) => lastHead.includes(hash));
    const isReorg =
      seen !== undefined && !isOnLastHead && !(await descendsFrom(connection, landed, seen.landed));
    lastHead = confirmations > 1 ? [latest.hash, head.parentHash] : [];
    if (isReorg) hashes.clear();
    hashes.set(latest.number - 1, head.parentHash).set(latest.number, latest.hash);
    const reorgs = (seen?.reorgs ?? 0) + Number(isReorg);
    seen = { latest, landed: landed.pin, baseFee: head.baseFee, final: finalAt(landed.pin), reorgs };
    return seen;
  };
}

/** Reads the head anew, and then checks each new block until `check` gives a result. It throws on abort. */
export async function untilBlock<Result>(
  {
    blocks,
    signal,
    isUrgent,
  }: { blocks: BlockWatcher; signal?: AbortSignal | undefined; isUrgent?: () => boolean },
  check: (seen: Blocks) => Promise<Result | undefined>,
): Promise<Result> {
  for (let seen = await blocks.refresh(); ; seen = await blocks.next(seen.latest.hash, signal, isUrgent)) {
    signal?.throwIfAborted();
    const result = await check(seen);
    if (result !== undefined) return result;
  }
}

export function createBlockWatcher(
  connection: Connection,
  { confirmations, idleMs = IDLE_MS }: { confirmations: number; idleMs?: number | undefined },
): BlockWatcher {
  const readHead = createHeadReader(connection, confirmations);
  const pace = createPace(idleMs, confirmations);
  const waiters = new Set<{ isUrgent(): boolean; wake(): void; fail(error: unknown): void }>();
  let seen: Blocks | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** When the pause before the next poll began, and when the last read that worked did. */
  let pausedAt = 0;
  let readAt = Number.NEGATIVE_INFINITY;

  const refresh = shareNextRun(async () => {
    const startedAt = performance.now();
    const blocks = await readHead().finally(() => {
      pausedAt = performance.now();
      schedule();
    });
    readAt = startedAt;
    if (blocks === seen) return seen;
    seen = blocks;
    pace.see(blocks.latest);
    for (const waiter of [...waiters]) waiter.wake();
    return blocks;
  });

  function schedule(): void {
    clearTimeout(timer);
    if (waiters.size === 0) return;
    const pauseMs = pace.pauseMs(
      [...waiters].some(({ isUrgent }) => isUrgent()),
      pausedAt,
    );
    timer = setTimeout(poll, Math.max(pausedAt + pauseMs - performance.now(), 0));
  }

  function poll(): void {
    pace.relax();
    // The read schedules the next poll. Nothing may schedule one before it.
    pausedAt = performance.now() + idleMs;
    refresh().catch((error) => {
      for (const waiter of [...waiters]) waiter.fail(error);
    });
  }

  async function current(maxAgeMs = Number.POSITIVE_INFINITY): Promise<Blocks> {
    return seen && performance.now() - readAt <= maxAgeMs ? seen : refresh();
  }

  const next: BlockWatcher["next"] = async (latestHash, signal, isUrgent = () => true) => {
    const first = await current();
    const now = (): Blocks => seen ?? first;
    if (now().latest.hash !== latestHash || signal?.aborted) return now();
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        waiters.delete(waiter);
        signal?.removeEventListener("abort", waiter.wake);
        schedule();
      };
      const waiter = {
        isUrgent,
        wake(): void {
          leave();
          resolve(now());
        },
        fail(error: unknown): void {
          leave();
          reject(error);
        },
      };
      waiters.add(waiter);
      signal?.addEventListener("abort", waiter.wake);
      schedule();
    });
  };

  function hurry(): void {
    pace.hurry();
    pausedAt = Math.max(pausedAt, performance.now());
    schedule();
  }

  return {
    refresh,
    current,
    next,
    hurry,
    async reach(isReached, signal) {
      let blocks = await current(1_000);
      if (!isReached(blocks)) blocks = await refresh();
      if (isReached(blocks)) return blocks;
      for (const pauseMs of REACH_PAUSES_MS) {
        await sleep(pauseMs, signal);
        if (signal?.aborted) break;
        blocks = await refresh();
        if (isReached(blocks)) break;
      }
      return blocks;
    },
  };
}
