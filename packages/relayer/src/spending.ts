import type { DailyCap } from "@quorate/host";
import type { TransactionReceipt } from "viem";
import type { Draft } from "./outbox.ts";

/** Holds the relayer to its operator's daily cap on gas, which counts in gwei. */
export type Spending = {
  /** Sets aside the most that a transaction can cost, or gives false if the day has not that much left. */
  reserve(draft: Draft): Promise<boolean>;
  /** Puts what a nonce cost in place of what was set aside for it. */
  settle(nonce: number, receipt: TransactionReceipt): Promise<void>;
};

export const CAP_REACHED =
  "The relayer has reached its daily cap on gas. Raise caps.ethPerDay, or wait for midnight UTC.";

const GWEI = 10n ** 9n;

function gweiOf(wei: bigint): number {
  return Number((wei + GWEI - 1n) / GWEI);
}

/** What a stopped process had set aside stays counted, so a restart can only make the cap stricter. */
export function createSpending(cap: DailyCap | undefined): Spending {
  const reserved = new Map<number, { day: string; gwei: number }>();
  if (!cap) return { reserve: async () => true, settle: async () => {} };

  return {
    async reserve({ nonce, call, fees }) {
      const gwei = gweiOf(BigInt(call.gas) * fees.maxFeePerGas);
      const before = reserved.get(nonce);
      const held = before?.day === (await cap.today()).day ? before.gwei : 0;
      if (gwei <= held) return true;
      const day = await cap.take(gwei - held);
      if (day) reserved.set(nonce, { day, gwei });
      return day !== undefined;
    },
    async settle(nonce, receipt) {
      const before = reserved.get(nonce);
      // Rollups built on the OP Stack charge for their data apart from the gas.
      const cost = receipt.gasUsed * receipt.effectiveGasPrice + BigInt(Object(receipt).l1Fee ?? 0);
      await cap.add(gweiOf(cost) - (before?.gwei ?? 0), before?.day);
      reserved.delete(nonce);
    },
  };
}
