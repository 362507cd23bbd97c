// A token that keeps shares, such as stETH or Aave's, rounds each transfer. How it rounds changes with its rate and
// the account's balance, so exact bounds would fail a payment that ran a moment after its simulation.
import { type Address, toEventSelector } from "viem";
import { type Action, type Bound, ETH, paymentOf } from "./decision.ts";
import type { Simulation } from "./simulation.ts";

/** Base units by which one transfer may round. */
const DUST = 2n;

/** With fewer, a base unit or two may be worth something. */
const MIN_DECIMALS = 6;

/** What Lido and Aave log beside each `Transfer`. */
const SHARE_EVENTS = new Set<string | undefined>(
  ["TransferShares(address,address,uint256)", "BalanceTransfer(address,address,uint256,uint256)"].map((it) =>
    toEventSelector(it),
  ),
);

const least = (...values: bigint[]): bigint => values.reduce((a, b) => (a - b < 0n ? a : b));

type Subject = {
  account: Address;
  action: Action;
  simulation: Pick<Simulation, "balances" | "movements" | "events" | "tokens">;
};

/**
 * How an asset rounds, if it logs shares or was seen to round. `stated` is the change in the account's balance that
 * the action asks for, and `dust` how far off the true one may be.
 */
export function roundingOf(
  { account, action, simulation }: Subject,
  asset: Address,
): { stated: bigint; dust: bigint } | undefined {
  const { balances, movements, events, tokens } = simulation;
  const { before = 0n, after = 0n } = balances.find((it) => it.asset === asset) ?? {};
  const { decimals = 0 } = tokens.find((it) => it.asset === asset) ?? {};
  if (asset === ETH || before === after || decimals < MIN_DECIMALS) return undefined;

  const own = movements.filter((it) => it.asset === asset && (it.from === account) !== (it.to === account));
  const logged = own.reduce((sum, { to, amount }) => (to === account ? sum + amount : sum - amount), 0n);
  const payment = paymentOf(action);
  const stated = payment?.asset === asset ? -payment.amount : logged;
  const dust = DUST * BigInt(payment ? 1 : own.length);
  const error = after - before - stated;
  const logsShares = events.some(({ address, topics }) => address === asset && SHARE_EVENTS.has(topics[0]));
  return -dust <= error && error <= dust && (error !== 0n || logsShares) ? { stated, dust } : undefined;
}

/**
 * Bounds that let such tokens round. Without `mayRoundUp`, no more leaves than was stated or simulated, which
 * keeps an action that is exactly at a limit within it.
 */
export function allowRounding(subject: Subject, bounds: readonly Bound[], mayRoundUp: boolean): Bound[] {
  return bounds.map(({ asset, min, max }) => {
    const rounding = roundingOf(subject, asset);
    if (!rounding) return { asset, min, max };
    const { stated, dust } = rounding;
    // What arrives may be a little less, but never a loss.
    const lowest = stated > dust || (stated < 0n && mayRoundUp) ? stated - dust : least(stated, 0n);
    return { asset, min: least(min, lowest), max: -least(-max, -stated - dust) };
  });
}
