// How invoice numbers and the like are found in a text, and compared.
import { groupBy } from "../base/group.ts";

/** The asker's or the message's own spelling of `reference`, if it stands there as a whole. */
export function spellingIn(text: string, reference: string): string | undefined {
  const edge = String.raw`[\p{L}\p{N}_-]`;
  // Node 20 has no `RegExp.escape`.
  const literal = reference.trim().replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");
  return new RegExp(`(?<!${edge})${literal}(?!${edge})`, "iu").exec(text)?.[0];
}

/** A key or a reference with case, spacing and punctuation set aside. */
export function foldReference(reference: string): string {
  return reference
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** One writer's `Invoice no. 42` is another's `INV-42`, and a third's `042`. */
export function numberOf(reference: string): string {
  return foldReference(reference).replace(/^(?:invoice|inv|bill|reference|ref|number|no|nr|0)+(?=.)/, "");
}

const TOKEN = String.raw`[a-z\d]{1,24}(?:[-/_.][a-z\d]{1,24}){0,5}`;
const LABELLED = new RegExp(
  String.raw`\b(?:invoice(?: (?:number|no|nr|id))?[ \t:#.*]{1,6}(${TOKEN})|(inv[-/_]?(?=\d)${TOKEN}))(?=(.{0,12}))`,
  "gi",
);
/** An amount, an address or a date, which may stand where a number would. */
const NO_NUMBER =
  /^(?:\D*|\d+\.\d+|0x.*|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?(?:st|nd|rd|th))$/i;
const MONTH = /^(?:,\d| (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))/i;
const SYMBOL = /^ [A-Z]{3,5}\b/;

/** The numbers that a text plainly gives as invoices'. A wrong one would let a bill pass for another, so none is guessed. */
export function invoiceNumbersIn(text: string): string[] {
  const numbers = [...text.matchAll(LABELLED)].flatMap(([, labelled, prefixed = "", after = ""]) => {
    const number = (labelled ?? prefixed).replace(/\.(?:pdf|txt|md|eml)$/i, "");
    const isQuantity = /^\d+$/.test(number) && (MONTH.test(after) || SYMBOL.test(after));
    return NO_NUMBER.test(number) || isQuantity ? [] : [number];
  });
  return [...groupBy(numbers, numberOf).values()].flatMap((spellings) => spellings.slice(0, 1));
}
