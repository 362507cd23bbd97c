import type { Address } from "viem";

/** Which executors are pulling jobs from this node. Nobody waits for one that is not. */
export type Presence = {
  during<Result>(executor: Address, pull: () => Promise<Result>): Promise<Result>;
  has(executor: Address): boolean;
};

/** Longer than the gap between one pull and the next. */
const GAP_MS = 1_500;

export function createPresence(): Presence {
  const pulls = new Map<Address, number>();
  const count = (executor: Address, change: number): void => {
    const open = (pulls.get(executor) ?? 0) + change;
    if (open === 0) pulls.delete(executor);
    else pulls.set(executor, open);
  };
  return {
    during(executor, pull) {
      count(executor, 1);
      return pull().finally(() => setTimeout(count, GAP_MS, executor, -1).unref());
    },
    has: (executor) => pulls.has(executor),
  };
}
