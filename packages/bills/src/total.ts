// Chooses, among the figures of one document, the one that is due.
import { parseUnits } from "viem";
import type { Figure } from "./figures.ts";
import type { Unpayable } from "./kind.ts";
import { ranks } from "./labels.ts";
import { type DecimalMark, decimalMarkOf, readNumber } from "./number.ts";
import {
  ASIDE,
  DISCOUNT,
  DUE,
  FILLER,
  fold,
  INCLUDED,
  INSTALMENTS,
  matcher,
  PREPAID,
  PREPOSITION,
  QUALIFIER,
  SCALE,
  TAX,
  TAX_TO_ADD,
  WITH_TAX,
} from "./vocabulary.ts";

export type Total = { kind: "total"; amount: string; unit: string | undefined };

export type Valued = Figure & { amount: string | undefined };

const isQualified = matcher(`${QUALIFIER}|[+×]`);
const mayFollow = matcher(
  String.raw`^\s*(?:$|[(,.§\-–]|${PREPOSITION}|${DUE}|${WITH_TAX}|${INCLUDED}|${FILLER})`,
);
const isAside = matcher(ASIDE);
const isTax = matcher(TAX);
const isIncluded = matcher(INCLUDED);
const mentionsDue = matcher(`(?!du\\b)${DUE}`);
const isDiscount = matcher(DISCOUNT);
const hasTaxToAdd = matcher(TAX_TO_ADD);
const isInInstalments = matcher(INSTALMENTS);
const isScaled = matcher(SCALE);
const isPrepaid = matcher(PREPAID);

const unclear = (why: string): Unpayable => ({ kind: "unclear", why });
const scaled = (amount = "0"): bigint => parseUnits(amount, 30);

/** Gives each figure its amount. `1,200` is read as the document's other figures show that it must be. */
export function withAmounts(figures: readonly Figure[]): Valued[] {
  const mark = decimalMarkOf(figures.map(({ written }) => written));
  return figures.map((it) => ({
    ...it,
    amount: it.isGarbled ? undefined : readNumber(it.written, mark ?? customOf(it)),
  }));
}

/** Chinese and Japanese have no decimal comma. And in English, nobody takes 1.125 ETH for a thousand. */
function customOf({ label, written, unit }: Figure): DecimalMark | undefined {
  if (/\p{sc=Han}/u.test(label) && (written.includes(",") || unit === "eth")) return ".";
  return unit === "eth" && /\b(?:amount|due|pay)\b/.test(label) && /\.\d\d[1-9]$/.test(written)
    ? "."
    : undefined;
}

/** The amount due, why the figures do not settle it, or `undefined` if none is labelled as a total. */
export function totalOf(figures: readonly Valued[], document: string): Total | Unpayable | undefined {
  const standing = ({ rank, isInColumn }: Figure): number =>
    rank > ranks.none && isInColumn ? rank - 0.5 : rank;
  const best = Math.max(ranks.none, ...figures.map(standing));
  const stated = figures.filter((it) => standing(it) === best);
  const due = stated.find(({ unit }) => unit) ?? stated[0];
  if (!due || best === ranks.none) return undefined;

  const isSame = ({ amount, unit = due.unit }: Valued): boolean => amount === due.amount && unit === due.unit;
  if (stated.some(({ amount, tail }) => amount === undefined || !mayFollow(tail)))
    return unclear("it writes its total in a way that could be misread");
  if (!stated.every(isSame)) return unclear("it labels different amounts as the total");
  if (stated.some(({ isNegative }) => isNegative))
    return { kind: "credit-note", why: "its total is negative, so nothing is owed" };
  if (due.amount === "0") return { kind: "not-a-bill", why: "its amount is zero" };
  if (stated.some(({ tail }) => isQualified(tail)))
    return unclear("its total comes with a condition or an addition");

  const text = fold(document);
  const others = figures.filter((it) => it.amount !== "0" && !isSame(it));
  const last = figures.findLastIndex((it) => it.rank > ranks.none && isSame(it));
  const later = others.filter(
    (it) => figures.indexOf(it) > last && !(due.isInColumn && it.line === due.line),
  );
  if (due.rank < ranks.due && figures.some((it) => it.amount !== "0" && isPrepaid(it.label + it.tail)))
    return unclear("it names a payment or a credit, and no balance that is due");
  if (due.rank === ranks.amount && others.some((it) => !isHarmless(it)))
    return unclear("it names several amounts, and labels none as the total");
  if (due.rank < ranks.due && others.some((it) => mentionsDue(it.label) && !isHarmless(it)))
    return unclear("it calls another amount than its total due");
  if (due.rank < ranks.due && isExceeded(due, others))
    return unclear("an amount in it is more than its total");
  if (due.rank < ranks.gross && hasTaxToAdd(text) && !figures.some(({ label }) => isTax(label)))
    return unclear("it says that tax is to be added");
  if (due.rank < ranks.due && isInInstalments(text))
    return unclear("it is to be paid in parts, and names none as due");
  if (due.rank < ranks.due && text.split("\n").some(leavesShareOpen))
    return unclear("it names a percentage, and not what that leaves to pay");
  if (isScaled(text)) return unclear("its figures are not in whole tokens");
  if (!explainsItself(due, later)) return unclear("another amount follows its total, and may change it");
  if (!agreesWithTotals(due, figures))
    return unclear("its total and its amount due differ, and nothing in it says why");
  return { kind: "total", amount: due.amount ?? "", unit: due.unit };
}

/** Only a discount or a withholding brings a total below one of its items. */
function isExceeded(due: Valued, others: readonly Valued[]): boolean {
  const isLarger = (it: Valued): boolean =>
    it.unit === due.unit && !isHarmless(it) && scaled(it.amount) > scaled(due.amount);
  return others.some(isLarger) && !others.some(({ isNegative, label }) => isNegative || isDiscount(label));
}

/** A percentage with no amount beside it, such as a retention or a share, unless it is the rate of a tax or a late fee. */
function leavesShareOpen(line: string): boolean {
  const rest = line.replace(/\d+(?:[.,]\d+)? ?%/g, "");
  return rest !== line && !/\d/.test(rest) && !isTax(line) && !isAside(line);
}

function isHarmless({ label, tail }: Figure): boolean {
  const words = `${label} ${tail}`;
  return (isAside(words) && !/received|balance/.test(words)) || (isTax(words) && isIncluded(words));
}

/** What follows a total must leave it as it is: a late fee, the tax in it, or the items of an amount due. */
function explainsItself(due: Valued, later: readonly Valued[]): boolean {
  const rest = later.filter((it) => !isHarmless(it));
  const lastOnLines = rest.filter((it, index) => rest[index + 1]?.line !== it.line);
  if (rest.length === 0 || sumOf(lastOnLines) === scaled(due.amount)) return true;
  const isItem = (it: Valued): boolean =>
    it.rank > ranks.none ||
    isTax(it.label) ||
    ((it.isInRow || (it.unit ?? due.unit) !== due.unit) && !isPrepaid(it.label + it.tail));
  return due.rank === ranks.due && rest.every((it) => isItem(it) && !it.isNegative);
}

/** A lesser total may differ from the one due only by a figure between them, or by all of those together. */
function agreesWithTotals(due: Valued, figures: readonly Valued[]): boolean {
  const alike = figures.filter(({ unit = due.unit }) => unit === due.unit);
  const total = alike.findLast((it) => it.rank >= ranks.total && !it.isInColumn && it.amount !== due.amount);
  if (!total) return true;
  const gap = scaled(due.amount) - scaled(total.amount);
  const steps = alike.filter((it) => it.line > total.line && it.rank === ranks.none);
  const explanations = [sumOf(steps), ...steps.map(({ amount }) => scaled(amount))];
  return explanations.some((it) => it === gap || it === -gap);
}

function sumOf(figures: readonly Valued[]): bigint {
  const signed = figures.map((it) =>
    it.isNegative || isPrepaid(it.label) ? -scaled(it.amount) : scaled(it.amount),
  );
  return signed.reduce((sum, each) => sum + each, 0n);
}
