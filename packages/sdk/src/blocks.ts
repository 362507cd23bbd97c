import { type Pin, QuorateError, shareNextRun } from "@quorate/protocol";
import type { Connection } from "./connection.ts";

/** The chain's newest block, and the newest that is deep enough to act on. */
export type Blocks = {
  latest: Pin;
  landed: Pin;
  /** Rises whenever a block that had landed is no longer on the chain. */
  reorgs: number;
};

/** Follows the chain's head. It polls only while someone waits, so any number of roles can share one. */
export type BlockWatcher = {
  /** The blocks as the RPC gives them after this call was made. */
  refresh(): Promise<Blocks>;
  /** The blocks last seen. */
  current(): Promise<Blocks>;
  /** Resolves once the latest block is not `latestHash`, or with the blocks last seen on abort. */
  next(latestHash: Pin["hash"], signal?: AbortSignal): Promise<Blocks>;
  /** Polls quickly for a moment, because a block is expected. */
  hurry(): void;
};

const HURRIED_MS = 8;

/** A head this far below one that was seen is a syncing node or a reset chain, and no reorg. */
export const DEEPEST_REORG = 256;

type Link = { pin: Pin; parentHash: Pin["hash"] };

async function getLink({ client }: Connection, blockNumber?: number): Promise<Link> {
  const block = await client.getBlock(blockNumber === undefined ? {} : { blockNumber: BigInt(blockNumber) });
  const pin = { number: Number(block.number), hash: block.hash, timestamp: Number(block.timestamp) };
  return { pin, parentHash: block.parentHash };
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

export function createBlockWatcher(
  connection: Connection,
  { confirmations, idleMs = 1_000 }: { confirmations: number; idleMs?: number },
): BlockWatcher {
  const waiters = new Set<{ wake(): void; fail(error: unknown): void }>();
  let seen: Blocks | undefined;
  let highest = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let intervalMs = idleMs;

  async function read(): Promise<Blocks> {
    const head = await getLink(connection);
    const latest = head.pin;
    if (latest.number < highest - DEEPEST_REORG) {
      throw new QuorateError(
        "unavailable",
        `The RPC is at block ${latest.number}, and was at ${highest}. Let it finish syncing, or use another.`,
      );
    }
    highest = Math.max(highest, latest.number);
    if (seen?.latest.hash === latest.hash) return seen;

    const depth = Math.max(latest.number - confirmations + 1, 0);
    const landed = depth === latest.number ? head : await getLink(connection, depth);
    const isReorg = seen !== undefined && !(await descendsFrom(connection, landed, seen.landed));
    seen = { latest, landed: landed.pin, reorgs: (seen?.reorgs ?? 0) + Number(isReorg) };
    for (const waiter of [...waiters]) waiter.wake();
    return seen;
  }

  const refresh = shareNextRun(read);

  function schedule(): void {
    clearTimeout(timer);
    timer = waiters.size === 0 ? undefined : setTimeout(poll, intervalMs);
  }

  async function poll(): Promise<void> {
    intervalMs = Math.min(intervalMs * 1.5, idleMs);
    await refresh().catch((error) => {
      for (const waiter of [...waiters]) waiter.fail(error);
    });
    schedule();
  }

  const current = async (): Promise<Blocks> => seen ?? refresh();

  return {
    refresh,
    current,
    async next(latestHash, signal) {
      const first = await current();
      const now = (): Blocks => seen ?? first;
      if (now().latest.hash !== latestHash || signal?.aborted) return now();
      return new Promise((resolve, reject) => {
        const leave = (): void => {
          waiters.delete(waiter);
          signal?.removeEventListener("abort", waiter.wake);
          if (waiters.size === 0) schedule();
        };
        const waiter = {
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
        if (timer === undefined) schedule();
      });
    },
    hurry() {
      intervalMs = Math.min(HURRIED_MS, idleMs);
      schedule();
    },
  };
}
