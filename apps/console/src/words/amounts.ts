import { type Bound, ETH } from "@quorate/protocol";
import type { Token } from "@quorate/sdk";
import { quote } from "@quorate/sdk/internal";
import { type Address, formatUnits } from "viem";

/** `isListed` says that the operator gave this address this name. Any token may call itself anything. */
export type Asset = { address: Address; name: string; decimals: number | undefined; isListed: boolean };

export function assetOf({ asset: address, symbol, decimals }: Token, listed: Record<string, Address>): Asset {
  const vouched =
    address === ETH ? (symbol ?? "ETH") : Object.keys(listed).find((it) => listed[it] === address);
  const name = vouched ?? (symbol ? `${quote(symbol)} (unlisted)` : "of an unlisted token");
  return { address, name, decimals, isListed: vouched !== undefined };
}

export function findAsset(assets: readonly Asset[], address: Address): Asset {
  return assets.find((it) => it.address === address) ?? assetOf({ asset: address }, {});
}

/** Every digit of an amount, with its thousands set apart. */
export function formatAmount(amount: bigint, { name, decimals }: Asset): string {
  const [whole = "", fraction] = formatUnits(amount, decimals ?? 0).split(".");
  const digits = BigInt(whole).toLocaleString("en-US") + (fraction ? `.${fraction.padEnd(2, "0")}` : "");
  return decimals === undefined ? `${digits} base units ${name}` : `${digits} ${name}`;
}

/** What a bound lets one of the wallet's balances do. */
export function describeBound({ min, max }: Bound, asset: Asset): string {
  const sum = (amount: bigint): string => formatAmount(amount < 0n ? -amount : amount, asset);
  if (min > max) return "No change fits, so it cannot run";
  if (min === 0n && max === 0n)
    return `${asset.name.startsWith("of ") ? "None" : "No"} ${asset.name} leaves or arrives`;
  if (min === max) return `Exactly ${sum(min)} ${min < 0n ? "leaves" : "arrives"}`;
  if (max <= 0n) return `Between ${sum(max)} and ${sum(min)} leaves`;
  if (min >= 0n) return `Between ${sum(min)} and ${sum(max)} arrives`;
  return `Up to ${sum(min)} leaves, or up to ${sum(max)} arrives`;
}
