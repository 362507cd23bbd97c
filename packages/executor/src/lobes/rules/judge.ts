import {
  type Action,
  describeHold,
  ETH,
  type Introduction,
  includes,
  type Movement,
  type Rules,
  roundingOf,
} from "@quorate/protocol";
import type { Run } from "@quorate/sdk";
import { describeAmount, describeAsset, totalOf } from "@quorate/sdk/internal";
import { asIfOwn, describeApproval, describeGoods, describeLines } from "@quorate/tools";
import { type Address, decodeFunctionData, erc20Abi, zeroAddress } from "viem";

export type Case = {
  account: Address;
  action: Action;
  introduction: Introduction;
  rules: Rules | undefined;
  run?: Run | undefined;
};

/** `reasons` are sentences: every objection for a rejection, and the limits that were met for an approval. */
export type Judgement = { approved: boolean; reasons: string[] };

/** A run's lines are each held to the rules as a payment alone would be, whoever funds them. The policy limits their total. */
export function judge({ rules, ...given }: Case): Judgement {
  const { account, introduction, run } = given;
  const facts = run ? { ...given, introduction: asIfOwn(introduction, account, run) } : given;
  const reject = (...reasons: string[]): Judgement => ({ approved: false, reasons });
  const { outcome, summary, tokens } = facts.introduction;
  if (outcome === "no-action")
    return reject("The proposal has no action, and rules can judge only an action.");
  if (outcome === "reverts") return reject(...summary);
  if (!rules) return reject("The agent's definition has no rules, so it approves nothing.");

  const objections = [...rightsGiven(facts), ...unlistedPayees(facts, rules), ...othersAssets(facts)];
  const met: string[] = [];
  for (const { asset, amount, where } of chargesOf(facts)) {
    const limit = limitOf(rules, asset);
    const leaving = `${where}${describeAmount(tokens, asset, amount)}`;
    if (limit === undefined) {
      objections.unshift(
        `${leaving} could leave, and the rules set no limit for ${describeAsset(tokens, asset)}.`,
      );
    } else if (amount > limit) {
      objections.unshift(
        `${leaving} could leave, above the rules' limit of ${describeAmount(tokens, asset, limit)}.`,
      );
    } else {
      met.push(`${leaving} is within the rules' limit of ${describeAmount(tokens, asset, limit)}.`);
    }
  }
  if (objections.length > 0) return reject(...objections);
  if (run)
    return {
      approved: true,
      reasons: ["Each line is within the rules' limits, and to one of their payees."],
    };
  return { approved: true, reasons: met.length > 0 ? met : ["Nothing was seen to leave the account."] };
}

type Facts = Omit<Case, "rules">;

/** An asset that is listed twice gets the lower limit. */
function limitOf({ limits }: Rules, asset: Address): bigint | undefined {
  const listed = limits.filter((limit) => limit.asset === asset);
  return listed.sort((a, b) => Number(a.amount - b.amount))[0]?.amount;
}

/** What each limit is set against, the largest last. Whatever could leave beyond a run's lines counts against each. */
function chargesOf(facts: Facts): { asset: Address; amount: bigint; where: string }[] {
  const all = facts.run?.lines ?? [];
  const most = new Map([...all.map(({ asset }) => [asset, 0n] as const), ...outflows(facts)]);
  return [...most].flatMap(([asset, total]) => {
    const lines = all.filter((line) => line.asset === asset);
    if (lines.length === 0) return { asset, amount: total, where: "" };
    const excess = total > totalOf(lines) ? total - totalOf(lines) : 0n;
    return lines
      .map((line) => ({
        asset,
        amount: line.amount + excess,
        where: `${describeLines([all.indexOf(line)])}, to ${line.payee}: `,
      }))
      .sort((a, b) => Number(a.amount - b.amount));
  });
}

/** The most of each asset that could leave: by what is sent, by what is allowed, or by the bounds. */
function outflows({ account, action, introduction }: Facts): Map<Address, bigint> {
  const sent = fungible(introduction).filter(({ from }) => from === account);
  // A token's rounding does not take an action past a limit.
  const lossOf = (asset: Address, min: bigint): bigint => {
    const rounding = roundingOf({ account, action, simulation: introduction }, asset);
    return rounding && min >= rounding.stated - rounding.dust ? -rounding.stated : -min;
  };
  const measures: [Address, bigint][] = [
    [ETH, action.value],
    [action.allowanceToken, action.allowance],
    ...introduction.bounds.map(({ asset, min }): [Address, bigint] => [asset, lossOf(asset, min)]),
    ...totals(sent, ({ asset }) => asset),
  ];
  const most = new Map<Address, bigint>();
  for (const [asset, amount] of measures) if (amount > (most.get(asset) ?? 0n)) most.set(asset, amount);
  return most;
}

/** NFTs and standing approvals have no amount that a limit could hold them to. */
function rightsGiven({ account, introduction }: Facts): string[] {
  const { tokens, movements, approvals, unseen, hold } = introduction;
  const nfts = movements.filter(
    ({ tokenId, to, amount }) => tokenId !== undefined && to !== account && amount > 0n,
  );
  const hidden = unseen.length > 0 && (hold === "standing-approval" || hold === "nft-transfer");
  return [
    ...nfts.map((nft) => `It moves ${describeGoods(tokens, nft)} to ${nft.to}, and rules let no NFT go.`),
    ...approvals.map(
      (each) => `It lets ${describeApproval(tokens, each)}, and rules grant no standing approval.`,
    ),
    ...(hidden ? [`By its payload ${describeHold(hold)}, and that could not be seen.`] : []),
  ];
}

function unlistedPayees(facts: Facts, { payees }: Rules): string[] {
  return [...payeesOf(facts)]
    .filter((payee) => !includes(payees, payee))
    .map((payee) =>
      payee === zeroAddress
        ? "It burns assets, and the rules let them go only to listed payees."
        : `${payee} is not one of the rules' payees.`,
    );
}

/** Whoever receives from the account or may take from it. What a payee then does with it is its own affair. */
function payeesOf({ account, action, introduction, run }: Facts): Set<Address> {
  const payees = new Set(run?.lines.map(({ payee }) => payee));
  if (!run && (action.value > 0n || action.allowance > 0n)) payees.add(action.target);

  const sent = fungible(introduction).filter(({ from, to }) => from === account && to !== account);
  for (const [asset, movements] of Map.groupBy(sent, ({ asset }) => asset)) {
    const received = totals(movements, ({ to }) => to);
    // A token may burn a fee on the way, which pays nobody.
    const isFee =
      (run ? asset !== ETH : asset === action.target) &&
      2n * (received.get(zeroAddress) ?? 0n) < sum(movements);
    for (const payee of received.keys()) if (payee !== zeroAddress || !isFee) payees.add(payee);
  }

  // A run's contract only passes the coin on, and its lines say who gains.
  if (run) return payees.difference(new Set([action.target]));

  // Where a loss has no movement to explain it, the payload is all that says who gains.
  const explained = totals(sent, ({ asset }) => asset);
  const unexplained = introduction.balances.some(
    ({ asset, before, after }) => before - after > (explained.get(asset) ?? 0n),
  );
  if (unexplained) payees.add(namedPayee(action));
  return payees;
}

function namedPayee({ target, data }: Action): Address {
  try {
    const { functionName, args } = decodeFunctionData({ abi: erc20Abi, data });
    return functionName === "transfer" ? args[0] : target;
  } catch {
    return target;
  }
}

/**
 * Others may gain no more than the account loses. Beyond that, the action spends something that its
 * balances do not show: a deposit in a vault, an allowance that it was given, a right to mint.
 */
function othersAssets({ account, introduction }: Facts): string[] {
  return [...Map.groupBy(fungible(introduction), ({ asset }) => asset)].flatMap(([asset, movements]) => {
    const [received, sent] = [totals(movements, ({ to }) => to), totals(movements, ({ from }) => from)];
    const gainOf = (holder: Address): bigint => (received.get(holder) ?? 0n) - (sent.get(holder) ?? 0n);
    const gainers = [...received.keys()].filter(
      (holder) => holder !== account && holder !== zeroAddress && gainOf(holder) > 0n,
    );
    const loss = gainOf(account) < 0n ? -gainOf(account) : 0n;
    const excess = gainers.reduce((total, holder) => total + gainOf(holder), 0n) - loss;
    if (excess <= 0n) return [];
    const amount = describeAmount(introduction.tokens, asset, excess);
    return [
      `It gives others ${amount} that does not come from the account, and rules cover only its own assets.`,
    ];
  });
}

function fungible({ movements }: Introduction): Movement[] {
  return movements.filter(({ tokenId, amount }) => tokenId === undefined && amount > 0n);
}

function totals(movements: Movement[], keyOf: (movement: Movement) => Address): Map<Address, bigint> {
  return new Map([...Map.groupBy(movements, keyOf)].map(([key, group]) => [key, sum(group)]));
}

function sum(movements: Movement[]): bigint {
  return movements.reduce((total, { amount }) => total + amount, 0n);
}
