// Whether a message bears out the line that cites it. A model may be fooled, so this reads the text itself.
import { numbersIn, readBill } from "@quorate/bills";
import { type BookEntry, type Doubt, invoiceNumbersIn, numberOf, spellingIn } from "@quorate/protocol";
import { MAY_BE_EDITED } from "@quorate/sdk/internal";
import { type Address, getAddress } from "viem";

/** `amount` is in whole tokens, with no trailing zeros. */
export type CitingLine = { payee: Address; amount: string; symbol: string; reference?: string | undefined };

/** `coin` is the native coin's symbol, and `own` are addresses that a bill may give and not as its payee's. */
export type Setting = { book: readonly BookEntry[]; coin: string; own: readonly Address[] };

export function doubtOf(text: string, line: CitingLine, setting: Setting): Doubt | undefined {
  const written = (text.match(/\b0x[\da-f]{40}\b/gi) ?? []).map((it) => getAddress(it.toLowerCase()));
  const named = written.filter((it) => it === line.payee || !setting.own.includes(it));
  return (
    doubtOfPayee(text, line.payee, named, setting.book) ??
    doubtOfAmount(text, line, named, setting) ??
    doubtOfReference(text, line)
  );
}

function doubtOfPayee(
  text: string,
  payee: Address,
  named: readonly Address[],
  book: readonly BookEntry[],
): Doubt | undefined {
  const [first] = named;
  if (book.some(({ address }) => address === payee))
    return first && !named.includes(payee) ? { of: "address", known: payee, named: first } : undefined;
  if (!named.includes(payee)) return { of: "payee" };
  const known = book.find(({ name, address }) => named.includes(address) || spellingIn(text, name));
  return known && { of: "address", known: known.address, named: payee };
}

function doubtOfAmount(
  text: string,
  { payee, amount, symbol }: CitingLine,
  named: readonly Address[],
  { coin }: Setting,
): Doubt | undefined {
  // The reader wants an address, and a payee in the address book need give none.
  const bill = readBill(named.length > 0 ? text : `${text}\nPay to: ${payee}`, [...new Set([symbol, coin])]);
  // Where the total is plain, a subtotal or a quantity will not do.
  if (bill.kind === "payable")
    return bill.amount === amount && bill.asset === symbol ? undefined : { of: "amount" };
  if (bill.kind !== "unclear") return { of: "bill" };
  const isInAsset = spellingIn(text, symbol) !== undefined || (symbol !== coin && !spellingIn(text, coin));
  return isInAsset && numbersIn(text).includes(amount) ? undefined : { of: "amount" };
}

function doubtOfReference(text: string, { reference }: CitingLine): Doubt | undefined {
  if (!reference || spellingIn(text, reference)) return undefined;
  return invoiceNumbersIn(text).some((it) => numberOf(it) === numberOf(reference))
    ? undefined
    : { of: "reference" };
}

const clauses = {
  bill: "cites a message that is no bill to pay, such as a reminder, a receipt or a credit note",
  amount: "has an amount that is not what the cited message asks for",
  reference: "has a reference that is not in the cited message",
  payee: "has a payee that is neither in the cited message nor in the address book",
  evidence: "was drafted from something that nobody could check",
  cancelled: "was in a run that was cancelled",
};

/** A clause to follow a line's name. */
export function describeDoubt(doubt: Doubt): string {
  if (doubt.of === "edit") return MAY_BE_EDITED;
  return doubt.of === "address"
    ? `cites a message that gives the address ${doubt.named}, where the address book has that payee at ${doubt.known}`
    : clauses[doubt.of];
}
