// What the rules and the words on a simulation need to know of a run.
import { ETH, type Movement, type Simulation } from "@quorate/protocol";
import type { Run } from "@quorate/sdk";
import { totalOf } from "@quorate/sdk/internal";
import type { Address } from "viem";

/** Lines by their places in the action, from 0, as the terms number them. */
export function describeLines(places: readonly number[]): string {
  const numbers = places.map((place) => place + 1);
  const last = numbers.pop();
  return numbers.length > 0 ? `Lines ${numbers.join(", ")} and ${last}` : `Line ${last}`;
}

/**
 * A run under a mandate, as if the account had paid its total. Rules that look for value that leaves past the account
 * then pass the lines, and still see whatever else moves.
 */
export function asIfOwn<Seen extends Simulation>(
  simulation: Seen,
  account: Address,
  { funder, lines }: Run,
): Seen {
  const token = lines[0]?.asset;
  if (!funder || !token) return simulation;
  const { before = 0n, after = 0n } = simulation.balances.find(({ asset }) => asset === token) ?? {};
  return {
    ...simulation,
    movements: simulation.movements.map((it) =>
      it.asset === token && it.from === funder ? { ...it, from: account } : it,
    ),
    balances: [
      ...simulation.balances.filter(({ asset }) => asset !== token),
      { asset: token, before: before + totalOf(lines), after },
    ],
  };
}

/** The lines that were not seen to arrive exactly, and the movements that are neither a line nor the way to one. */
export function reconcile(
  { lines, funder }: Run,
  { account, target }: { account: Address; target: Address },
  movements: readonly Movement[],
): { inexact: number[]; others: Movement[] } {
  const others = [...movements];
  const take = (from: Address, to: Address, asset: Address, amount: bigint): boolean => {
    const index = others.findIndex(
      (it) =>
        it.from === from &&
        it.to === to &&
        it.asset === asset &&
        it.amount === amount &&
        it.tokenId === undefined,
    );
    return index >= 0 && others.splice(index, 1).length > 0;
  };
  take(account, target, ETH, totalOf(lines.filter(({ asset }) => asset === ETH)));
  const inexact = lines.flatMap(({ payee, asset, amount }, place) =>
    take(asset === ETH ? target : (funder ?? account), payee, asset, amount) ? [] : place,
  );
  return { inexact, others };
}
