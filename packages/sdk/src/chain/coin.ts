import { type Address, formatUnits } from "viem";
import type { Connection } from "../connection.ts";
import { coinDecimals, coinSymbols } from "./coin-table.ts";

/** A chain's native coin. As an asset it is the address `ETH`, whatever its symbol. */
export type Coin = { symbol: string; decimals: number };

type OnChain = { deployment: Pick<Connection["deployment"], "chainId"> };

/** System contracts that show the native coin as if it were a token: Polygon's, and the ZK Stack's. */
const MIRRORS = ["0x0000000000000000000000000000000000001010", "0x000000000000000000000000000000000000800a"];

/** A chain that viem does not know is taken to use ether. */
export function coinOf({ deployment: { chainId } }: OnChain): Coin {
  return { symbol: coinSymbols[chainId] ?? "ETH", decimals: coinDecimals[chainId] ?? 18 };
}

export function formatCoin(connection: OnChain, amount: bigint): string {
  const { symbol, decimals } = coinOf(connection);
  return `${formatUnits(amount, decimals)} ${symbol}`;
}

export function mirrorsCoin(address: Address): boolean {
  return MIRRORS.includes(address.toLowerCase());
}
