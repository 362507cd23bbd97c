import { ETH, QuorateError } from "@quorate/protocol";
import {
  type Address,
  decodeAbiParameters,
  encodeFunctionData,
  erc20Abi,
  type Hex,
  hexToString,
  numberToHex,
  size,
  slice,
} from "viem";
import type { Connection } from "../connection.ts";
import { coinOf } from "./coin.ts";
import { type At, blockParameter, call, request } from "./rpc.ts";

/** An asset. `symbol` is a stranger's text. A field is absent when the token does not say, and is never guessed. */
export type Token = { asset: Address; symbol?: string; decimals?: number };

const LONGEST_SYMBOL = 32;

/** Fixed, so that a token cannot answer differently to nodes whose RPCs have different caps. */
const GAS = numberToHex(1_000_000);

/** An asset's symbol and decimals, as far as it gives them. */
export async function getToken(connection: Connection, asset: Address, at?: At): Promise<Token> {
  if (asset === ETH) return { asset, ...coinOf(connection) };
  const ask = (functionName: "symbol" | "decimals"): Promise<Hex | undefined> =>
    askToken(connection, asset, encodeFunctionData({ abi: erc20Abi, functionName }), at);
  const [symbolData, decimalsData] = await Promise.all([ask("symbol"), ask("decimals")]);
  const symbol = symbolData && decodeSymbol(symbolData);
  const decimals = decimalsData && Number(slice(decimalsData, 0, 32));
  return { asset, ...(symbol && { symbol }), ...(decimals !== undefined && decimals < 256 && { decimals }) };
}

/** A balance of ETH or a token, read as the contracts read it: an address with no code holds nothing for anyone. */
export async function getBalance(
  connection: Connection,
  asset: Address,
  holder: Address,
  at?: At,
): Promise<bigint> {
  if (asset === ETH) return BigInt(await request(connection, "eth_getBalance", [holder, blockParameter(at)]));
  const data = await askToken(
    connection,
    asset,
    encodeFunctionData({ abi: erc20Abi, functionName: "balanceOf", args: [holder] }),
    at,
  );
  if (data) return BigInt(slice(data, 0, 32));
  if ((await request(connection, "eth_getCode", [asset, blockParameter(at)])) === "0x") return 0n;
  throw new QuorateError("reverted", `${asset} does not report balances. Check that it is an ERC-20 token.`);
}

/** The token's answer, if it gave at least one word. */
async function askToken(connection: Connection, to: Address, data: Hex, at?: At): Promise<Hex | undefined> {
  const result = await call(connection, { to, data, gas: GAS }, at);
  return result.reverted || size(result.data) < 32 ? undefined : result.data;
}

/** Early tokens, such as MKR, give a `bytes32`. */
function decodeSymbol(data: Hex): string | undefined {
  try {
    const text =
      size(data) === 32
        ? hexToString(data).replace(/\0+$/, "")
        : decodeAbiParameters([{ type: "string" }], data)[0];
    return text.slice(0, LONGEST_SYMBOL).toWellFormed();
  } catch {
    return undefined;
  }
}
