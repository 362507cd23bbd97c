// The rule that a bill is paid once, under whatever key it comes again. It is pure, and compares two payments.
import type { Address, Hash } from "viem";
import { sameJson } from "../base/encoding.ts";
import { messageNameOf } from "../tools/reading.ts";
import { type Action, hashDecisionKey, type Payment, paymentOf } from "./decision.ts";
import type { KnownBill } from "./known-bill.ts";
import { foldReference, invoiceNumbersIn, numberOf } from "./references.ts";

export const REPEAT_SECONDS = 45 * 86_400;

/** A plain payment, or else the call that may be one. */
export type Transfer = Payment | Action;

/** A payment as the rule sees it. `keyHash` is its key on chain, and `time` its pin's. */
export type BilledPayment = {
  transfer: Transfer;
  bill: KnownBill;
  keyHash: Hash;
  proposer: Address;
  time: number;
};

/** What a suspected repeat shares with the earlier payment. `terms` are the payee, asset and amount. */
export type Likeness = "file" | "key" | "reference" | "terms";

export function transferOf(action: Action): Transfer {
  return paymentOf(action) ?? action;
}

/** Who is paid, or else what is called. */
export function counterpartyOf(transfer: Transfer): Address {
  return "payee" in transfer ? transfer.payee : transfer.target;
}

/** A call can pay anyone, so only two plain payments are known to go to different payees. */
export function areOtherPayees(a: Transfer, b: Transfer): boolean {
  return "payee" in a && "payee" in b && a.payee !== b.payee;
}

/** Whether both bills came from files, and from different ones. */
export function areOtherFiles(a: KnownBill, b: KnownBill): boolean {
  return a.files !== undefined && b.files !== undefined && a.files[0] !== b.files[0];
}

/** Whether two bills each have a chosen key or a reference, and these differ. */
export function areDistinct(a: KnownBill, b: KnownBill): boolean {
  if (a.reference === undefined || b.reference === undefined) return false;
  if (a.isChosen && b.isChosen) return foldReference(a.reference) !== foldReference(b.reference);
  const others = numbersOf(b);
  return ![...numbersOf(a)].some((it) => others.has(it)) && !namesFileOf(a, b) && !namesFileOf(b, a);
}

/** Every number that a bill goes by: `Acme INV-1` is also `INV-1`, and so is a reminder of that invoice. */
function numbersOf({ reference = "", invoice = reference }: KnownBill): Set<string> {
  return new Set([reference, invoice, ...invoiceNumbersIn(reference)].map(numberOf));
}

/** Whether a bill that cites no file has the other's file name for its reference. */
function namesFileOf({ reference = "", files }: KnownBill, other: KnownBill): boolean {
  const id = other.taken ?? other.key ?? "";
  const name = other.files && !files && messageNameOf(id);
  return name ? [id, name, name.replace(/\.\w+$/, "")].map(numberOf).includes(numberOf(reference)) : false;
}

/** Why `next` is a suspected repeat of a payment that is open or else executed, if it is one. */
export function likenessOf(
  next: BilledPayment,
  earlier: BilledPayment,
  { isOpen }: { isOpen: boolean },
): Likeness | undefined {
  const [a, b] = [next.bill, earlier.bill];
  if (a.files?.some((file) => b.files?.includes(file))) return "file";
  if (areOtherPayees(next.transfer, earlier.transfer)) return undefined;
  if (!areOtherFiles(a, b) && hasSameKey(next, earlier)) return "key";

  const isRecent = isOpen || next.time - earlier.time <= REPEAT_SECONDS;
  const hasSameTerms = isSameTransfer(next.transfer, earlier.transfer);
  if (hasSameTerms && (isRecent || a.uncited) && !areDistinct(a, b)) return "terms";
  // A reminder may come late, or add a fee. An old number with a new amount is a numbering that began again.
  return hasSameReference(next, earlier) && (hasSameTerms || isRecent) ? "reference" : undefined;
}

/** A regular payee has many earlier payments, and most differ by their amount alone. */
function isSameTransfer(a: Transfer, b: Transfer): boolean {
  return !("payee" in a && "payee" in b && a.amount !== b.amount) && sameJson(a, b);
}

function hasSameReference(
  { bill: a, transfer }: BilledPayment,
  { bill: b, transfer: earlier }: BilledPayment,
): boolean {
  if (a.reference === undefined || b.reference === undefined || (a.isChosen && b.isChosen)) return false;
  return (
    counterpartyOf(transfer) === counterpartyOf(earlier) && numberOf(a.reference) === numberOf(b.reference)
  );
}

/** The keys on chain that a bill would have had but for a taken key or a change of `proposers`. */
export function formerKeysOf({ key, taken }: KnownBill, proposer: Address): Hash[] {
  return [key, taken].flatMap((it) =>
    it === undefined ? [] : [hashDecisionKey(it), hashDecisionKey(it, proposer)],
  );
}

/** Where anyone may propose, two proposers' keys have nothing to do with each other. */
function hasSameKey({ bill, keyHash, proposer }: BilledPayment, earlier: BilledPayment): boolean {
  const isShared = bill.key !== undefined && keyHash === hashDecisionKey(bill.key);
  return (
    formerKeysOf(bill, isShared ? earlier.proposer : proposer).includes(earlier.keyHash) ||
    formerKeysOf({ taken: earlier.bill.taken }, earlier.proposer).includes(keyHash)
  );
}
