// How often to ask an RPC for its head. Each poll of a public chain is paid for, so the pace follows the work that
// is waiting, and not the chain's speed.
import type { Pin } from "@quorate/protocol";

/** An idle node makes up to four calls a poll, which is under 20 a minute, and notices anything within 15 s. */
export const IDLE_MS = 13_000;

/** For a chain of one's own, where calls are free. */
export const LOCAL_IDLE_MS = 1_000;

/** While work waits, there are two polls in the time that a block takes to land. A long block counts as 8 s. */
const BUSY_MS = { least: 500, most: 4_000 };

export type Pace = {
  /** Takes each new head, to measure the block time. */
  see(head: Pin): void;
  /** Makes the next pause short, for a chain that mines as soon as it is sent something. */
  hurry(): void;
  /** Lengthens that pause again, after a poll. */
  relax(): void;
  pauseMs(isUrgent: boolean): number;
};

export function createPace(idleMs: number, confirmations: number): Pace {
  const [firstMs, growth] = idleMs <= LOCAL_IDLE_MS ? [8, 1.5] : [100, 10];
  let hurriedMs = Number.POSITIVE_INFINITY;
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
    },
    relax() {
      hurriedMs *= growth;
    },
    pauseMs(isUrgent) {
      if (idleMs <= LOCAL_IDLE_MS) return Math.min(hurriedMs, idleMs);
      if (!isUrgent) return idleMs;
      const busyMs = Math.max(confirmations * Math.min(blockMs / 2, BUSY_MS.most), BUSY_MS.least);
      // Where a block needs confirming, nothing can land at once.
      return Math.min(confirmations === 1 ? hurriedMs : busyMs, busyMs, idleMs);
    },
  };
}
