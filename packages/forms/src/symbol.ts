import { looksLikeAddress, looksLikeName } from "@quorate/home/parse/address";
import { splitAmount } from "@quorate/home/parse/amount";
import { quote } from "@quorate/home/parse/typed";
import { invalidInput } from "@quorate/protocol";
import type { Address } from "viem";

/** ASCII alone, so that no symbol can be made to look like another. */
const SYMBOL = /^\d*[a-z][\w.+-]*$/i;
const LONGEST_SYMBOL = 32;

/** Without what copying adds: spaces, invisible marks and a ticker's dollar sign. */
function tidy(typed: string): string {
  return typed
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/^\$/, "");
}

export function isSameSymbol(a: string, b: string): boolean {
  return tidy(a).toLowerCase() === tidy(b).toLowerCase();
}

/** The listed symbol that someone means, in any letter case. */
export function findSymbol(tokens: Record<string, Address>, typed: string): string | undefined {
  return Object.keys(tokens).find((symbol) => isSameSymbol(symbol, typed));
}

/** A new symbol, which must read as nothing else wherever an asset is written. */
export function parseSymbol(typed: string): string {
  const symbol = tidy(typed);
  if (looksLikeAddress(symbol) || looksLikeName(symbol)) {
    throw invalidInput(
      `${quote(typed)} reads as an address or an ENS name. Give a symbol, such as USDC, and then the address.`,
    );
  }
  if (!SYMBOL.test(symbol) || symbol.length > LONGEST_SYMBOL || splitAmount(`1 ${symbol}`).asset !== symbol) {
    throw invalidInput(
      `${quote(typed)} cannot be a symbol. Write up to ${LONGEST_SYMBOL} letters and digits of ASCII, like USDC or USDC.e.`,
    );
  }
  if (isSameSymbol(symbol, "ETH"))
    throw invalidInput(`${symbol} is kept for the chain's native coin. Choose another symbol, such as WETH.`);
  return symbol;
}
