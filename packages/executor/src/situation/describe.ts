// A situation as lines of data for a prompt. What changes least comes first, so that a server can cache it.

import { type Action, ETH, hasAction } from "@quorate/protocol";
import { describeDuration } from "@quorate/sdk/internal";
import { type Address, formatUnits, getAddress, size, slice } from "viem";
import { describeOutcome, type PastDecision } from "./decisions.ts";
import type { Holding, Payee, Situation } from "./read.ts";

const MAX_PAYEES = 20;
const NO_ROOM = "left out for lack of room";

/** A token chooses its own symbol, so one that could be a sentence is not repeated. */
const PLAIN_SYMBOL = /^[\p{L}\p{N}\p{Sc}.+-]{1,16}$/u;

/** The selector of `transfer`, and the padding of its address. */
const TRANSFER = `0xa9059cbb${"00".repeat(12)}`;

/** Whether it has lists that `isBrief` would leave out. */
export function hasLists({ payees, otherNames, decisions }: Situation): boolean {
  return decisions.length > 0 || otherNames !== undefined || (payees !== "anyone" && payees.length > 0);
}

export function describeSituation(situation: Situation, { isBrief }: { isBrief: boolean }): object[] {
  const { time, chain, holdings, payees, otherNames, maxToleranceBps, decisions } = situation;
  return [
    { chain: chain.name, chainId: chain.id },
    ...(maxToleranceBps ? [{ maxTolerancePercent: maxToleranceBps / 100 }] : []),
    isBrief && payees !== "anyone" ? { payees: NO_ROOM } : describePayees(payees),
    ...(otherNames ? [isBrief ? { addressBook: NO_ROOM } : describeNames(otherNames)] : []),
    ...holdings.map((holding) => describeHolding(holdings, holding)),
    ...(isBrief ? [{ decisions: NO_ROOM }] : decisions.map((it) => describeDecision(holdings, it))),
    { now: describeTime(time) },
  ];
}

export function describeTime(seconds: number): string {
  return new Date(seconds * 1_000).toISOString().replace(".000", "");
}

function describePayees(payees: Situation["payees"]): object {
  if (payees === "anyone") return { payees };
  const shown = payees.slice(0, MAX_PAYEES).map(({ address, name }) => (name ? { name, address } : address));
  return { payees: shown, ...(payees.length > MAX_PAYEES && { morePayees: payees.length - MAX_PAYEES }) };
}

function describeNames(names: readonly Payee[]): object {
  const more = names.length - MAX_PAYEES;
  return { addressBook: names.slice(0, MAX_PAYEES), ...(more > 0 && { moreNames: more }) };
}

/** The symbol, if it can mean only this asset. */
function symbolOf(holdings: readonly Holding[], { asset, symbol = "" }: Holding): string | undefined {
  const isShared = holdings.some(
    (it) => it.asset !== asset && it.symbol?.toLowerCase() === symbol.toLowerCase(),
  );
  return asset === ETH || (PLAIN_SYMBOL.test(symbol) && !isShared) ? symbol : undefined;
}

function quantityOf(amount: bigint, decimals: number | undefined): string {
  return decimals === undefined ? `${amount} base units` : formatUnits(amount, decimals);
}

function describeHolding(holdings: readonly Holding[], holding: Holding): object {
  const { asset, decimals, balance, budget } = holding;
  return {
    asset: symbolOf(holdings, holding),
    ...(asset !== ETH && { address: asset }),
    balance: balance === undefined ? "unknown" : quantityOf(balance, decimals),
    budget: budget
      ? {
          perDecision: quantityOf(budget.perDecision, decimals),
          perPeriod: quantityOf(budget.perPeriod, decimals),
          period: describeDuration(budget.period),
          left: quantityOf(budget.left, decimals),
          ...(budget.windowEnd > 0 && { resets: describeTime(budget.windowEnd) }),
        }
      : "none",
  };
}

function describeDecision(holdings: readonly Holding[], decision: PastDecision): object {
  const { seq, key, time, action } = decision;
  const outcome = describeOutcome(decision);
  return {
    decision: key ?? null,
    seq,
    time: describeTime(time),
    ...describeAction(holdings, action),
    outcome,
  };
}

function describeAction(holdings: readonly Holding[], action: Action): object {
  if (!hasAction(action)) return {};
  const describeAmount = (asset: Address, amount: bigint): string => {
    const holding = holdings.find((it) => it.asset === asset);
    return `${quantityOf(amount, holding?.decimals)} ${(holding && symbolOf(holdings, holding)) ?? `of ${asset}`}`;
  };
  const payment = paymentIn(action);
  if (payment) return { pay: describeAmount(payment.asset, payment.amount), to: payment.payee };
  const { target, data, value, allowanceToken, allowance } = action;
  return {
    call: target,
    selector: data.slice(0, 10),
    ...(value > 0n && { value: describeAmount(ETH, value) }),
    ...(allowance > 0n && { allowance: describeAmount(allowanceToken, allowance) }),
  };
}

/** As the policy reads it: the coin with no data, or a `transfer` in its one exact encoding. */
function paymentIn(action: Action): { asset: Address; payee: Address; amount: bigint } | undefined {
  const { target, value, data, allowance } = action;
  if (allowance > 0n) return undefined;
  if (data === "0x") return { asset: ETH, payee: target, amount: value };
  if (value > 0n || size(data) !== 68 || !data.startsWith(TRANSFER)) return undefined;
  return { asset: target, payee: getAddress(slice(data, 16, 36)), amount: BigInt(slice(data, 36)) };
}
