import { type Action, ETH, type Movement, type Simulation } from "@quorate/protocol";
import { type Address, pad } from "viem";
import type { Effects } from "./effects.ts";
import type { Probe, Report } from "./probe.ts";

/** A change this large, widened by the largest tolerance, would not fit a bound's int256. */
const MAX_CHANGE = 2n ** 254n;

export type Balance = Simulation["balances"][number];

/** The balances that the probe could read, ascending by address. */
export function balancesIn({ assets }: Pick<Probe, "assets">, report: Report): Balance[] {
  const balances = assets.flatMap((asset, index) => {
    const [before, later] = [report.before[index], report.later[index]];
    if (!before?.readable || !later?.readable) return [];
    const change = later.amount - before.amount;
    const fits = -MAX_CHANGE < change && change < MAX_CHANGE;
    return fits ? [{ asset, before: before.amount, after: later.amount }] : [];
  });
  return balances.sort((a, b) => (BigInt(a.asset) < BigInt(b.asset) ? -1 : 1));
}

/** The token that the action lets its target spend, if any. It is bounded even if none of it moves. */
export function allowedTokens({ allowance, allowanceToken }: Action): Address[] {
  return allowance > 0n ? [allowanceToken] : [];
}

/** The tokens that say that they moved to or from the account. */
export function movedTokens(account: Address, { movements }: Effects): Address[] {
  const own = movements.filter(({ kind, from, to }) => kind === "erc20" && [from, to].includes(account));
  return own.map(({ asset }) => asset);
}

/** Contracts that name the account in a log. Some tokens, such as WETH, change balances with no `Transfer`. */
export function possibleTokens(account: Address, { events }: Effects): Address[] {
  const topic = pad(account).toLowerCase();
  return events.filter(({ topics }) => topics.some((each) => each === topic)).map(({ address }) => address);
}

/** Whether the ETH that was seen to move adds up to the change in the account's balance. */
export function etherAddsUp(account: Address, movements: Movement[], balances: Balance[]): boolean {
  let change = 0n;
  for (const { kind, from, to, amount } of movements) {
    if (kind === "eth") change += (to === account ? amount : 0n) - (from === account ? amount : 0n);
  }
  return balances.some(({ asset, before, after }) => asset === ETH && after - before === change);
}
