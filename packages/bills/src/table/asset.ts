import type { Address } from "viem";
import { quote, type Refusal } from "./cell.ts";

export type Asset = { address: Address; symbol: string; decimals: number };

/** Each currency's code and sign, and the symbols of tokens that are worth one of it. */
const CURRENCIES = [
  { written: /^(?:usd|\$)$/i, pegged: /^(?:USD[CTSPG]|PYUSD|RLUSD|DAI)(?:\.e)?$/i },
  { written: /^(?:eur|€)$/i, pegged: /^EUR[CES]$/i },
  { written: /^(?:gbp|chf|jpy|\p{Sc})$/iu, pegged: undefined },
];

export function isCurrency(unit: string): boolean {
  return CURRENCIES.some(({ written }) => written.test(unit));
}

/** The one asset that all of a row's units name. `$100` may be paid in USDC, and never as 100 ETH. */
export async function assetOf(
  units: readonly string[],
  find: (text: string) => Promise<Asset | Refusal>,
): Promise<Asset | Refusal> {
  let asset: Asset | undefined;
  for (const unit of units.filter((it) => !isCurrency(it))) {
    const found = await find(unit);
    if ("fault" in found) return found;
    if (asset && asset.address !== found.address)
      return { fault: `It names both ${asset.symbol} and ${found.symbol}. Keep one.` };
    asset = found;
  }
  if (!asset) {
    const cause = units[0] ? `${quote(units[0])} is a currency, and names no token` : "It has no asset";
    return { fault: `${cause}. Name one in a column "asset", or in the amount's heading: "amount (USDC)".` };
  }
  const { symbol } = asset;
  const foreign = units.find((unit) => {
    const currency = CURRENCIES.find(({ written }) => written.test(unit));
    return currency && !currency.pegged?.test(symbol);
  });
  if (foreign === undefined) return asset;
  return {
    fault: `Its amount is in ${quote(foreign)}, and its asset is ${symbol}. Write the amount in ${symbol}.`,
  };
}
