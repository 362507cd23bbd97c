import { groupBy } from "@quorate/protocol";
import { type BookedPayment, getToken } from "@quorate/sdk";
import { type Asset, assetOf, formatAmount, readEach, totalOf } from "@quorate/sdk/internal";
import type { Address } from "viem";
import type { Scope } from "./scope.ts";

/** A payment, and what its asset is called. */
export type Entry<Payment = BookedPayment> = { payment: Payment; asset: Asset };

export const isoOf = (time: number): string => new Date(time * 1_000).toISOString();

export async function withAssets<Payment extends { asset: Address }>(
  { connection, config }: Scope,
  payments: readonly Payment[],
): Promise<Entry<Payment>[]> {
  const tokens = await readEach([...new Set(payments.map(({ asset }) => asset))], (it) =>
    getToken(connection, it),
  );
  const assets = new Map<Address, Asset>(tokens.map((token) => [token.asset, assetOf(token, config.tokens)]));
  return payments.map((payment) => ({ payment, asset: assets.get(payment.asset) as Asset }));
}

/** What they come to in each asset: "2 ETH and 180.50 USDC". */
export function totalsOf(entries: readonly { payment: { amount: bigint }; asset: Asset }[]): string {
  const totals = [...groupBy(entries, ({ asset }) => asset)].map(([asset, own]) =>
    formatAmount(totalOf(own.map(({ payment }) => payment)), asset),
  );
  return totals.join(" and ") || "nothing";
}
