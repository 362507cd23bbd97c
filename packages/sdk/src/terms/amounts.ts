import { type Bound, ETH } from "@quorate/protocol";
import { type Address, formatUnits, isAddressEqual, maxUint96, maxUint128 } from "viem";
import type { Token } from "../chain/tokens.ts";
import { quote } from "../simulate/text.ts";

/** `isListed` says that the operator gave this address this name. Any token may call itself anything. */
export type Asset = { address: Address; name: string; decimals: number | undefined; isListed: boolean };

const NAMELESS = "an unlisted token";

/** What Markdown, Slack or HTML would act on. Terms are shown in all three. */
const MARKUP = /[`*_~<>[\]&@:|]/g;

function quoteSymbol(symbol: string): string {
  return quote(symbol).replace(MARKUP, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function assetOf({ asset: address, symbol, decimals }: Token, listed: Record<string, Address>): Asset {
  const vouched =
    address === ETH
      ? (symbol ?? "ETH")
      : Object.entries(listed).find(([, it]) => isAddressEqual(it, address))?.[0];
  const name = vouched ?? (symbol ? `${quoteSymbol(symbol)} (unlisted)` : NAMELESS);
  return { address, name, decimals, isListed: vouched !== undefined };
}

export function findAsset(assets: readonly Asset[], address: Address): Asset {
  return assets.find((it) => isAddressEqual(it.address, address)) ?? assetOf({ asset: address }, {});
}

export function hasName({ name }: Asset): boolean {
  return name !== NAMELESS;
}

/** Every digit of an amount, with its thousands set apart. */
export function formatAmount(amount: bigint, asset: Asset): string {
  const { name, decimals } = asset;
  const [whole = "", fraction] = formatUnits(amount, decimals ?? 0).split(".");
  const digits = BigInt(whole).toLocaleString("en-US") + (fraction ? `.${fraction.padEnd(2, "0")}` : "");
  if (decimals === undefined) return `${digits} base units of ${name}`;
  return hasName(asset) ? `${digits} ${name}` : `${digits} of ${name}`;
}

/** Above any real supply, or the value that tokens with 96-bit balances read as no limit. */
export function isUnlimited(amount: bigint): boolean {
  return amount >= maxUint128 || amount === maxUint96;
}

/** The most that may move. */
export function formatLimit(amount: bigint, asset: Asset): string {
  return isUnlimited(amount) ? `any amount of ${asset.name}` : formatAmount(amount, asset);
}

/** What a bound lets one of the wallet's balances do. */
export function describeBound({ min, max }: Bound, asset: Asset): string {
  const sum = (amount: bigint): string => formatLimit(amount < 0n ? -amount : amount, asset);
  if (min > max) return "No change fits, so it cannot run";
  if (min === 0n && max === 0n)
    return `${hasName(asset) ? "No" : "None of"} ${asset.name} leaves or arrives in this transaction`;
  if (min === max)
    return `Exactly ${formatAmount(min < 0n ? -min : min, asset)} ${min < 0n ? "leaves" : "arrives"}`;
  if (max <= 0n) return `Between ${sum(max)} and ${sum(min)} leaves`;
  if (min >= 0n) return `Between ${sum(min)} and ${sum(max)} arrives`;
  return `Up to ${sum(min)} leaves, or up to ${sum(max)} arrives`;
}
