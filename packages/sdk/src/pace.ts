// How often to ask an RPC for its head. Each poll of a public chain is paid for, so the pace follows the work that
// is waiting, and not the chain's speed.
import type { Pin } from "@quorate/protocol";

/** An idle node makes up to four calls a poll, which is under 20 a minute, and notices anything within 15 s. */
export const IDLE_MS = 13_000;

/** For a chain of one's own, where calls are free. */
export const LOCAL_IDLE_MS = 1_000;

/** While work waits, there are two polls a block, within these. */
const BUSY_MS = { least: 500, most: 4_000 };

/** For a block to reach the RPC. */
const MARGIN_MS = 400;

export type Pace = {
  /** Takes each new head, to measure the block time. */
  see(head: Pin): void;
  /** Says that a transaction has just been sent. */
  hurry(): void;
  /** Says that there has been a poll. */
  relax(): void;
  /** How long to wait from `since`, which is a `performance.now()`. */
  pauseMs(isUrgent: boolean, since: number): number;
};

export function createPace(idleMs: number, confirmations: number): Pace {
  const [firstMs, growth] = idleMs <= LOCAL_IDLE_MS ? [8, 1.5] : [100, 10];
  let hurriedMs = Number.POSITIVE_INFINITY;
  let landsAt = 0;
  let blockMs = 2_000;
  let start: Pin | undefined;

  return {
    see(head) {
      start ??= head;
      const [blocks, seconds] = [head.number - start.number, head.timestamp - start.timestamp];
      if (blocks > 0) blockMs = (1_000 * seconds) / blocks;
      if (seconds > 600) start = head;
    },
    hurry() {
      hurriedMs = firstMs;
      landsAt = performance.now() + confirmations * blockMs + MARGIN_MS;
    },
    relax() {
      hurriedMs *= growth;
    },
    pauseMs(isUrgent, since) {
      if (idleMs <= LOCAL_IDLE_MS) return Math.min(hurriedMs, idleMs);
      if (!isUrgent) return idleMs;
      const busyMs = Math.min(Math.max(blockMs / 2, BUSY_MS.least), BUSY_MS.most);
      // A chain may mine as soon as it is sent something. But a block that needs confirming cannot land early.
      const pauseMs = confirmations === 1 ? Math.min(hurriedMs, busyMs) : Math.max(landsAt - since, busyMs);
      return Math.min(pauseMs, idleMs);
    },
  };
}
