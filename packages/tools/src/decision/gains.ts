// Budgets see only the account's own balances. These rules find value that leaves past them.
import { type Action, ETH, type Movement, type Simulation } from "@quorate/protocol";
import type { Policy } from "@quorate/sdk";
import { describeAmount, describeAsset } from "@quorate/sdk/internal";
import { type Address, toEventSelector, zeroAddress } from "viem";
import { z } from "zod";
import { describeApproval, describeGoods } from "./describe.ts";

/** An action and what it would do. A policy that may pay anyone names no payee. */
export type Sight = { account: Address; action: Action; simulation: Simulation; policy: Policy };

/** Why a call that the policy lists must still wait for the approver, as sentences. */
export function flagsOfCall(sight: Sight): string[] {
  const paid = paidBy(sight);
  return [...new Set([...unfundedGains(sight, paid), ...nftsGiven(sight), ...rightsGiven(sight, paid)])];
}

const isOutsider = ({ account, policy }: Sight, holder: Address): boolean =>
  holder !== account && holder !== zeroAddress && !policy.payees.includes(holder);

/** What the account's own balance of an asset falls by. A token's logs may claim anything. */
function spentOf({ simulation }: Sight, asset: Address): bigint {
  const { before = 0n, after = 0n } = simulation.balances.find((it) => it.asset === asset) ?? {};
  return before > after ? before - after : 0n;
}

/** Whoever the account's spending reaches, transitively: the routers, pools and vaults of a trade. */
function paidBy(sight: Sight): Set<Address> {
  const { account, simulation } = sight;
  const moves = simulation.movements.filter(
    ({ to, amount }) => amount > 0n && to !== zeroAddress && to !== account,
  );
  const spending = moves.filter(({ from, asset }) => from === account && spentOf(sight, asset) > 0n);
  const paid = new Set(spending.map(({ to }) => to));
  for (const holder of paid) for (const { from, to } of moves) if (from === holder) paid.add(to);
  return paid;
}

function netChanges(movements: readonly Movement[]): Map<Address, bigint> {
  const net = new Map<Address, bigint>();
  for (const { from, to, amount } of movements) {
    net.set(from, (net.get(from) ?? 0n) - amount);
    net.set(to, (net.get(to) ?? 0n) + amount);
  }
  return net;
}

/**
 * Outsiders may gain no more of an asset than the account spends, and payees no more than one
 * decision could pay them. What one step of a trade pays the next is no gain.
 */
function unfundedGains(sight: Sight, paid: Set<Address>): string[] {
  const { account, action, simulation, policy } = sight;
  const { tokens } = simulation;
  const isRepaid = simulation.balances.some(({ before, after }) => after > before);
  const moves = simulation.movements.filter(({ tokenId, amount }) => tokenId === undefined && amount > 0n);

  return [...Map.groupBy(moves, ({ asset }) => asset)].flatMap(([asset, movements]) => {
    const net = netChanges(movements);
    // WETH logs no transfer for what it wraps, so a router seems to pay that from its own holdings.
    const wrapped =
      netChanges(moves.filter((it) => it.asset === ETH && it.from === action.target)).get(asset) ?? 0n;
    const isTraded =
      (net.get(action.target) ?? 0n) + wrapped >= 0n &&
      [...net].every(
        ([holder, change]) => change >= 0n || paid.has(holder) || [account, zeroAddress].includes(holder),
      );
    const isTrader = (holder: Address): boolean =>
      isTraded && paid.has(holder) && moves.some(({ from }) => from === holder);

    // A vault burns what it redeems. A burn that brings the account nothing is a loss.
    const isSink = (holder: Address): boolean => holder === zeroAddress && (asset === ETH || !isRepaid);

    const gains = [...net].filter(([holder, change]) => change > 0n && !isTrader(holder));
    const outsiders = gains.filter(([holder]) => isOutsider(sight, holder) || isSink(holder));
    const payees = gains.filter(([holder]) => holder !== account && policy.payees.includes(holder));
    const spent = spentOf(sight, asset);
    const limit = policy.budgets.find((budget) => budget.asset === asset)?.perDecision ?? 0n;

    const amountOf = (amount: bigint): string => describeAmount(tokens, asset, amount);
    const given = (to: typeof gains): string =>
      `It gives ${amountOf(sumOf(to))} to ${to.map(([holder]) => holder).join(" and ")}`;
    const unfunded = `the account spends only ${amountOf(spent)}, so no budget covers it`;
    if (sumOf(outsiders) > spent)
      return `${given(outsiders)}, whom the policy does not name as a payee, and ${unfunded}.`;
    const isPaidByTrade = isTraded && paid.size > 0;
    return !isPaidByTrade && sumOf(payees) > (spent > limit ? spent : limit)
      ? `${given(payees)}, which is more than the policy lets one decision pay, and ${unfunded}.`
      : [];
  });
}

function sumOf(gains: readonly [Address, bigint][]): bigint {
  return gains.reduce((sum, [, change]) => sum + change, 0n);
}

/** No budget covers an NFT, whether it is the account's or one that the account may move. */
function nftsGiven(sight: Sight): string[] {
  const { account, simulation } = sight;
  const nfts = simulation.movements.filter(({ tokenId }) => tokenId !== undefined);
  return [...Map.groupBy(nfts, ({ asset, tokenId }) => `${asset} ${tokenId}`).values()].flatMap(
    (movements) => {
      const net = netChanges(movements);
      const isOwn = (net.get(account) ?? 0n) < 0n;
      return movements
        .filter(
          ({ to }) => (net.get(to) ?? 0n) > 0n && to !== zeroAddress && (isOwn || isOutsider(sight, to)),
        )
        .map(
          (nft) =>
            `It gives ${describeGoods(simulation.tokens, nft)} to ${nft.to}, and no budget covers an NFT.`,
        );
    },
  );
}

/** A module can hand a Safe over without moving anything. */
const SAFE_CHANGES = new Set<string | undefined>(
  [
    "AddedOwner",
    "RemovedOwner",
    "EnabledModule",
    "ChangedGuard",
    "ChangedModuleGuard",
    "ChangedFallbackHandler",
  ]
    .map((name) => `${name}(address)`)
    .concat("ChangedThreshold(uint256)")
    .map((event) => toEventSelector(event)),
);

const party = z.custom<Address>((value) => typeof value === "string").optional();
const Granted = z.object({
  owner: party,
  spender: party,
  operator: party,
  approved: z.unknown().optional(),
  value: z.unknown().optional(),
});

/** Rights that outlast the call, and let someone take later what the simulation does not show leaving. */
function rightsGiven(sight: Sight, paid: Set<Address>): string[] {
  const { account, action, simulation } = sight;
  const { tokens, approvals, events } = simulation;

  const others = events.flatMap(({ address, name, args, topics }) => {
    if (SAFE_CHANGES.has(topics[0])) return `It changes who controls the Safe ${address}.`;
    if (name !== "Approval" && name !== "ApprovalForAll") return [];
    const { owner = account, spender, operator, approved, value } = Granted.parse(args);
    const taker = spender ?? operator ?? (approved as Address);
    const isGranted = value !== "0" && approved !== false && isOutsider(sight, taker);
    // A token may also log what is left of an allowance that the call has used.
    const isUsed =
      taker === action.target || simulation.movements.some(({ from, to }) => from === owner && to === taker);
    return isGranted && !isUsed && owner !== account && !paid.has(owner)
      ? `It lets ${taker} take ${describeAsset(tokens, address)} from ${owner} later.`
      : [];
  });
  return [
    ...approvals.map(
      (approval) => `Inside the call, the account lets ${describeApproval(tokens, approval)}.`,
    ),
    ...others,
  ];
}
