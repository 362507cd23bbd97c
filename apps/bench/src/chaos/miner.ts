import { createNotifier } from "@quorate/host";
import { sleep } from "@quorate/protocol";
import { numberToHex, type PublicClient } from "viem";
import { CONFIRMATIONS } from "./plan.ts";
import type { Tally } from "./tally.ts";

/** Buries each transaction until it has landed, unless a reorg is due. The chain itself mines it at once. */
export type Miner = {
  /** Says that a transaction was sent. */
  notify(): void;
  /** Has the next transaction dropped by a reorg, once it is `depth` blocks deep and nodes have had a look. */
  reorg(depth: number): void;
  /** Calls off the reorgs that are still due, and resolves once none is under way. */
  calm(): Promise<void>;
  mine(blocks: number): Promise<void>;
  run(signal: AbortSignal): Promise<void>;
};

const HEARTBEAT_MS = 2_000;
const LOOK_MS = 600;

export function createMiner(client: PublicClient, tally: Tally): Miner {
  const notifier = createNotifier();
  const depths: number[] = [];
  let underWay = Promise.resolve();
  const call = (method: string, ...params: unknown[]): Promise<void> =>
    client.request({ method, params } as never, { retryCount: 0 });
  const mine = async (blocks: number): Promise<void> => {
    if (blocks > 0) await call("anvil_mine", numberToHex(blocks), "0x0");
  };

  async function reorg(depth: number): Promise<void> {
    await mine(Math.min(depth, CONFIRMATIONS) - 1);
    await sleep(LOOK_MS);
    await call("anvil_reorg", depth, []);
    tally.add(depth < CONFIRMATIONS ? "reorg" : "deep reorg");
  }

  return {
    notify: notifier.notify,
    reorg: (depth) => void depths.push(depth),
    calm() {
      depths.length = 0;
      return underWay;
    },
    mine,
    async run(signal) {
      for (let seen = 0; !signal.aborted; ) {
        await notifier.wait(seen, HEARTBEAT_MS, signal);
        const isSent = notifier.count > seen;
        seen = notifier.count;
        const depth = isSent && depths.shift();
        if (depth) {
          underWay = reorg(depth);
          await underWay;
        }
        await mine(isSent ? CONFIRMATIONS - 1 : 1);
      }
    },
  };
}
