import { findSymbol, isSameSymbol, parseSymbol } from "@quorate/forms/symbol";
import { changeTokens } from "@quorate/home/config";
import { type Home, openHome } from "@quorate/home/open";
import { resolveAddress } from "@quorate/home/parse/address";
import { quote } from "@quorate/home/parse/typed";
import { invalidInput, QuorateError } from "@quorate/protocol";
import { getBalance, getToken, type Token } from "@quorate/sdk";
import { coinOf, mirrorsCoin } from "@quorate/sdk/internal";
import type { Address } from "viem";
import type { Context, Input } from "../command.ts";

export async function run(context: Context, { args }: Input<[string, string]>): Promise<void> {
  const typed = parseSymbol(args[0]);
  const home = await openHome(context);
  const address = await resolveAddress(home.connection, args[1]);
  const coin = coinOf(home.connection).symbol;
  if (isSameSymbol(typed, coin) || mirrorsCoin(address))
    throw invalidInput(`That is the native coin, which is named ${coin} already. Add only tokens.`);
  const { decimals, symbol: own } = await checkToken(home, address);

  const tokens = await changeTokens(home.folder, (listed) => {
    const symbol = findSymbol(listed, typed);
    if (symbol === undefined) return { ...listed, [typed]: address };
    if (listed[symbol] === address) return listed;
    throw new QuorateError(
      "conflict",
      `${symbol} already names ${listed[symbol]}. Choose another symbol, or first run: quorate token remove ${symbol}`,
    );
  });
  const symbol = findSymbol(tokens, typed) ?? typed;
  // Bridged tokens often share a symbol, so a home may have good reason to use another.
  const warnings =
    own === undefined || isSameSymbol(own, symbol)
      ? []
      : [`The token calls itself ${quote(own)}, not ${symbol}. Check that it is the one you mean.`];
  context.output.result({ symbol, address, decimals, warnings }, [
    `${symbol} names ${address}, which has ${decimals} decimals.`,
    ...warnings,
  ]);
}

async function checkToken({ connection }: Home, address: Address): Promise<Token & { decimals: number }> {
  const { decimals, ...token } = await getToken(connection, address);
  if (decimals === undefined) {
    throw invalidInput(
      (await connection.client.getCode({ address }))
        ? `${address} does not say its decimals. Give the address of an ERC-20 token.`
        : `Chain ${connection.deployment.chainId} has no contract at ${address}. Give the token's address on this chain.`,
    );
  }
  // A price feed has decimals too, and no balances.
  await getBalance(connection, address, connection.deployment.contracts.AgentRegistry);
  return { ...token, decimals };
}
