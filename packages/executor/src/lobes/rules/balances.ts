import { ETH } from "@quorate/protocol";
import { BalanceResult } from "@quorate/tools";
import { type Address, getAddress, isAddress } from "viem";
import type { Turn } from "../lobe.ts";
import { isQuestion, sentencesOf } from "./words.ts";

const MAX_ADDRESSES = 3;
const MAX_ASSETS = 8;

const ABOUT_BALANCES =
  /\b(balances?|holdings)\b|\bhow (much|many)\b.{0,160}\b(have|has|holds?|owns?|got|left)\b/i;
const BARE_REQUEST = /^\s*(\w+ )?balances?( (of|for) \S{1,100})?( please)?\W*$/i;

export function asksForBalance(text: string): boolean {
  return (
    BARE_REQUEST.test(text) || sentencesOf(text).some((each) => isQuestion(each) && ABOUT_BALANCES.test(each))
  );
}

/** The balances that a request asks about: the account's own, of ETH and each limited asset, unless it names others. */
export async function describeBalances(turn: Turn): Promise<string[]> {
  const { agent, definition, request, tools } = turn;
  if (!tools.some(({ name }) => name === "chain_query")) {
    return ["I cannot read balances, because chain_query is not among my tools."];
  }
  const named = [...new Set(request.text.match(/\b0x[0-9a-fA-F]{40}\b/g))].slice(0, MAX_ADDRESSES);
  const mistyped = named.find((address) => !isAddress(address));
  if (mistyped) return [`${mistyped} has a wrong checksum, so I read no balance. Check the address.`];

  // Only the chain can say whether an address is a token or a holder.
  const tokens: Address[] = [];
  const holders: Address[] = [];
  for (const address of named.map((each) => getAddress(each))) {
    const isToken = address !== agent.account && (await balanceOf(turn, agent.account, address));
    (isToken ? tokens : holders).push(address);
  }
  const limited = (definition.rules?.limits ?? []).map(({ asset }) => asset);
  const assets = tokens.length > 0 ? tokens : [...new Set([ETH, ...limited])].slice(0, MAX_ASSETS);

  const lines = [];
  for (const holder of holders.length > 0 ? holders : [agent.account]) {
    const amounts = [];
    for (const asset of assets) {
      amounts.push((await balanceOf(turn, holder, asset))?.formatted ?? `an unreadable amount of ${asset}`);
    }
    lines.push(
      `${holder === agent.account ? `My account, ${holder},` : holder} holds ${amounts.join(" and ")}.`,
    );
  }
  return lines;
}

async function balanceOf(
  { call }: Turn,
  holder: Address,
  asset: Address,
): Promise<BalanceResult | undefined> {
  const observation = await call("chain_query", { kind: "balance", holder, asset });
  return observation.ok ? BalanceResult.parse(observation.output) : undefined;
}

/** The symbol of the native coin, and of each token that the rules have a limit for. */
export async function symbolsOf(turn: Turn): Promise<string[]> {
  const limited = (turn.definition.rules?.limits ?? []).map(({ asset }) => asset);
  const holdings = (limited.length > 0 && (await turn.readSituation?.())?.holdings) || [];
  const symbolOf = (wanted: Address): string | undefined =>
    holdings.find(({ asset }) => asset === wanted)?.symbol;
  return [symbolOf(ETH) ?? "ETH", ...limited.flatMap((asset) => (asset !== ETH && symbolOf(asset)) || [])];
}
