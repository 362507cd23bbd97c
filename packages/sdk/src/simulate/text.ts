import { ETH, type Simulation } from "@quorate/protocol";
import { type Address, formatUnits } from "viem";

type Tokens = Simulation["tokens"];

/** At most `length` UTF-16 units of `text`, well formed, and ending in "..." if any were cut. */
export function clip(text: string, length: number): string {
  return (text.length > length ? `${text.slice(0, length - 3)}...` : text).toWellFormed();
}

/** A stranger's text as a JSON string of printable ASCII, so that it cannot pass for anything but data. */
export function quote(text: string): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[^ -~]/g, escapeUnit);
}

/** A message without what {@link quote} put in it, or without those quotations that `isPrivate`. */
export function withoutQuotations(
  message: string,
  isPrivate = (_quotation: string): boolean => true,
): string {
  return message.replace(/"(?:[^"\\]|\\.)*"/g, (quotation) => (isPrivate(quotation) ? '"…"' : quotation));
}

/** The native coin's symbol, or a token's quoted symbol with its address, since any token may take any symbol. */
export function describeAsset(tokens: Tokens, asset: Address): string {
  const symbol = tokens.find((token) => token.asset === asset)?.symbol;
  if (asset === ETH) return symbol ?? "ETH";
  return symbol ? `${quote(symbol)} (${asset})` : `token ${asset}`;
}

/** An exact amount in whole tokens, or in base units if the token does not give its decimals. */
export function describeAmount(tokens: Tokens, asset: Address, amount: bigint): string {
  const decimals =
    tokens.find((token) => token.asset === asset)?.decimals ?? (asset === ETH ? 18 : undefined);
  const quantity = decimals === undefined ? `${amount} base units of` : formatUnits(amount, decimals);
  return `${quantity} ${describeAsset(tokens, asset)}`;
}
