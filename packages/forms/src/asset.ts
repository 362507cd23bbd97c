import { looksLikeAddress, looksLikeName, parseAddress } from "@quorate/home/parse/address";
import { parseAmount, splitAmount, type Unit } from "@quorate/home/parse/amount";
import { quote } from "@quorate/home/parse/typed";
import { ETH, invalidInput } from "@quorate/protocol";
import { type Connection, getToken, resolveName } from "@quorate/sdk";
import { coinOf } from "@quorate/sdk/internal";
import { type Address, formatUnits } from "viem";
import type { Scope } from "./scope.ts";
import { isSameSymbol } from "./symbol.ts";

export type Asset = Unit & { address: Address };

/** `orBaseUnits` takes a token that has no `decimals()`. Its amounts are then in base units. */
export type Leniency = { orBaseUnits?: boolean };

export const ether: Asset = { address: ETH, symbol: "ETH", decimals: 18 };

function nativeAsset(connection: Connection): Asset {
  return { address: ETH, ...coinOf(connection) };
}

/** On a chain with another coin, whoever writes "1 ETH" would send something else. */
export function refuseEther(connection: Connection, typed: string): void {
  const { symbol } = coinOf(connection);
  if (!isSameSymbol(typed, "ETH") || symbol === "ETH") return;
  throw invalidInput(
    `The native coin of chain ${connection.deployment.chainId} is ${symbol}, not ETH. Write ${symbol}, or name a token such as WETH.`,
  );
}

/** An amount of the native coin, with or without its symbol. */
export function parseCoinAmount(connection: Connection, typed: string): bigint {
  const coin = nativeAsset(connection);
  const { amount, asset } = splitAmount(typed);
  refuseEther(connection, asset);
  return parseAmount(isSameSymbol(asset, coin.symbol) ? amount : typed, coin);
}

/**
 * An asset as the home knows it, or `undefined` if it has no `decimals()`. Only the home's own list
 * gives a symbol, since any token can call itself USDC.
 */
async function findAsset({ connection, config }: Scope, address: Address): Promise<Asset | undefined> {
  if (address === ETH) return nativeAsset(connection);
  const { decimals } = await getToken(connection, address);
  const symbol = Object.keys(config.tokens).find((it) => config.tokens[it] === address) ?? address;
  return decimals === undefined ? undefined : { address, symbol, decimals };
}

/**
 * The native coin, a symbol that the home lists, or a token's address or ENS name. In an agent file's limits, "ETH"
 * is the native coin of any chain.
 */
export async function resolveAsset(
  home: Scope,
  typed: string,
  { orBaseUnits }: Leniency = {},
): Promise<Asset> {
  const listed = Object.entries({ [coinOf(home.connection).symbol]: ETH, ...home.config.tokens });
  let address = listed.find(([symbol]) => isSameSymbol(symbol, typed))?.[1];
  if (isSameSymbol(typed, "ETH")) address ??= ETH;
  if (looksLikeName(typed)) address ??= await resolveName(home.connection, typed);
  else if (looksLikeAddress(typed)) address = parseAddress(typed);
  if (!address) {
    const symbols = listed.map(([symbol]) => symbol).join(", ");
    throw invalidInput(
      `${quote(typed)} is not a known asset. Give a token's address, a symbol that you add with quorate token add, or one of: ${symbols}.`,
    );
  }
  const asset = await (orBaseUnits ? assetAt : findAsset)(home, address);
  if (!asset)
    throw invalidInput(
      `${address} is not a token with a decimals() function. Check the address and the network.`,
    );
  return asset;
}

/** Something to move, such as "0.5 ETH". */
export async function resolveSum(
  home: Scope,
  typed: string,
  leniency?: Leniency,
): Promise<{ asset: Asset; amount: bigint }> {
  const parts = splitAmount(typed);
  if (!parts.asset || !parts.amount) {
    throw invalidInput(
      `${quote(typed)} is not an amount with its asset. Write both, in quotes, like "0.5 ETH".`,
    );
  }
  const asset = await resolveAsset(home, parts.asset, leniency);
  if (asset.address === ETH) refuseEther(home.connection, parts.asset);
  const amount = parseAmount(parts.amount, asset);
  if (amount === 0n) throw invalidInput(`${quote(typed)} would move nothing. Give an amount above zero.`);
  return { asset, amount };
}

export function formatSum(amount: bigint, { symbol, decimals }: Unit): string {
  return `${formatUnits(amount, decimals)} ${symbol}`;
}

/** An asset for display. One with no `decimals()` is shown in base units. */
export async function assetAt(home: Scope, address: Address): Promise<Asset> {
  return (await findAsset(home, address)) ?? { address, symbol: `base units of ${address}`, decimals: 0 };
}
