// What a call took from the wallet. The contract held it to its bounds, and tokens' logs say where within them.
import { type Action, type Bound, ETH, type Payment } from "@quorate/protocol";
import type { Address } from "viem";

export type Transfer = { asset: Address; from: Address; to: Address; amount: bigint };

/** `isEstimate` says that the chain's logs fix the amount only to within the decision's bounds. */
export type Spent = Payment & { isEstimate: boolean };

/** The assets that a call may have spent. Any other contract's logs could claim a transfer that never was. */
export function assetsAtStake({ action, bounds }: { action: Action; bounds: readonly Bound[] }): Address[] {
  return [...new Set([...bounds.map(({ asset }) => asset), ETH, action.allowanceToken, action.target])];
}

/** The fall of each of the wallet's balances, net of what came back, by who took it. */
export function spentBy(
  call: { account: Address; action: Action; bounds: readonly Bound[] },
  transfers: readonly Transfer[],
): Spent[] {
  const { account, action, bounds } = call;
  return assetsAtStake(call)
    .flatMap((asset): Spent[] => {
      const taken = new Map<Address, bigint>(asset === ETH ? [[action.target, action.value]] : []);
      for (const { from, to, amount } of transfers.filter((it) => it.asset === asset)) {
        if (from === account) taken.set(to, (taken.get(to) ?? 0n) + amount);
        if (to === account) taken.set(from, (taken.get(from) ?? 0n) - amount);
      }
      const total = [...taken.values()].reduce((sum, amount) => sum + amount, 0n);
      const { min, max } = bounds.find((it) => it.asset === asset) ?? { min: -total, max: -total };
      const whole = { payee: action.target, asset };
      if (-total < min || max < -total)
        return [{ ...whole, amount: -(min + max) / 2n, isEstimate: min < max }];

      // A refund of the native coin leaves no log.
      const isEstimate = asset === ETH && -total < max;
      if ([...taken.values()].some((amount) => amount < 0n)) return [{ ...whole, amount: total, isEstimate }];
      return [...taken].map(([payee, amount]) => ({ payee, asset, amount, isEstimate }));
    })
    .filter(({ amount }) => amount > 0n);
}
