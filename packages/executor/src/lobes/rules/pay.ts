import { readNumber, readPayee } from "@quorate/bills";
import { findPayee } from "@quorate/protocol";
import type { Turn } from "../lobe.ts";
import { symbolsOf } from "./balances.ts";

const OPENING = "^(?:(?:hi|hello|hey|please|kindly|(?:can|could|would) you)[,!]? ){0,3}pay ";
const REFERENCE = String.raw`(?:invoice )?#?(\w(?:[\w./-]{0,98}\w)?)`;
const SUM = String.raw`(\d[\d., ]{0,40}[a-z]\w{1,15}|[a-z]\w{1,15} \d[\d.,]{0,40})`;

/** The whole request must be the order, so that no "unless" or "not yet" is passed over. */
const ORDER = new RegExp(
  String.raw`${OPENING}(?:${REFERENCE}[:,] )?${SUM} to (0x[\da-f]{40}|[^,:;?!]{1,64}?)(?:,? for ${REFERENCE})?(?:[,.?!]? (?:please|thanks|thank you))?[.!?]?$`,
  "i",
);
const ATTEMPT = new RegExp(String.raw`${OPENING}.*\d`, "i");

/** Carries out "pay 1200 EURC to 0x… for INV-42", or gives `undefined` for a request of another kind. */
export async function obeyPayOrder(turn: Turn): Promise<string | undefined> {
  const { request, tools } = turn;
  const text = request.text.replace(/[*`]/g, "").replace(/\s+/g, " ").trim();
  if (request.origin.kind === "reply" || !ATTEMPT.test(text)) return undefined;
  if (request.payer) return "I propose nothing: you have bought an answer, and are not one of my proposers.";
  if (!tools.some(({ name }) => name === "propose"))
    return "I cannot pay, because decision is not among my tools.";

  const [, before, sum, payee = "", after] = ORDER.exec(text) ?? [];
  // A word such as "rent" is not a usable key: it could only ever be paid once.
  const [reference, rival] = new Set([before, after].filter((it) => it && /\d/.test(it)));
  // Words after a name, such as "unless", are taken as part of it, so the book lacks it and `propose` refuses.
  const book = sum && !/^0x/i.test(payee) ? await turn.readAddressBook?.() : undefined;
  if (!sum || rival || !(book || /^0x[\da-f]{40}$/i.test(payee)))
    return 'I propose nothing. I take only a plain order: "pay AMOUNT TOKEN to ADDRESS for REFERENCE".';
  const symbols = await symbolsOf(turn);
  const name = findPayee(book, `${payee}.`) ? `${payee}.` : payee;
  const bill = book ? { ...sumOf(sum, symbols), to: name } : paymentOf(sum, payee, symbols);
  if ("why" in bill) return `I propose nothing for that order, because ${bill.why}.`;

  const { amount, symbol, to } = bill;
  const proposed = await turn.call("propose", { to, amount, asset: symbol, ...(reference && { reference }) });
  if (proposed.ok)
    return `I propose to pay ${amount} ${symbol} to ${to}${reference ? ` for ${reference}` : ""}.`;
  if (proposed.error !== "permission_denied") return `I propose nothing: ${proposed.message}`;
  return request.turn
    ? "I propose nothing: I pay only when one of my proposers, paired, names me and asks."
    : "I propose nothing: you are not one of my proposers.";
}

export function paymentOf(
  sum: string,
  address: string,
  symbols: readonly string[],
): { amount: string; symbol: string; to: string } | { why: string } {
  const read = sumOf(sum, symbols);
  if ("why" in read) return read;
  const payee = readPayee(address);
  return "why" in payee ? payee : { ...read, to: payee.payee };
}

/** The order is in English, so a point is a decimal one. A comma or a space could be either, unless there are more marks. */
function sumOf(
  sum: string,
  symbols: readonly string[],
): { amount: string; symbol: string } | { why: string } {
  const [written = ""] = /(?<![a-z\d])\d[\d., ]*/i.exec(sum) ?? [];
  const unit = sum.replace(written, "").trim().toLowerCase();
  const symbol = symbols.find((each) => each.toLowerCase() === unit);
  if (!symbol) return { why: `it names no amount of ${symbols.join(" or ")}` };
  const number = written.trim();
  const amount =
    /^[^,]*$|,.*[.,]/.test(number) && !number.includes(" ") ? readNumber(number, ".") : undefined;
  if (amount === undefined) return { why: "it writes an amount in a way that could be misread" };
  if (amount === "0") return { why: "its amount is zero" };
  return { amount, symbol };
}
