import type { Address } from "viem";
import { issuerIn, referencesIn, withColumnsLabelled } from "./details.ts";
import { type Due, dueIn } from "./due.ts";
import { figuresIn } from "./figures.ts";
import { otherKindOf, type Unpayable } from "./kind.ts";
import { firstUnread, type Part, partsOf, withoutStruckOut } from "./marks.ts";
import { readPayee } from "./payee.ts";
import { type Total, totalOf, type Valued, withAmounts } from "./total.ts";
import { fold } from "./vocabulary.ts";

export type Payable = Due & {
  kind: "payable";
  payee: Address;
  /** One of the symbols that were given, spelt as it was. */
  asset: string;
  /** In whole tokens, as a plain decimal. */
  amount: string;
  reference?: string;
  /** What the message calls its issuer. Nothing checks it. */
  issuer?: string;
};

/** `why` completes "It is not paid, because …". */
export type BillReading = Payable | (Unpayable & { reference?: string });

type Document = Part & { figures: Valued[]; total: Total | Unpayable | undefined };

const MAX_NUMBERS = 5_000;

const unclear = (why: string): Unpayable => ({ kind: "unclear", why });

/**
 * What a message asks to be paid, in one of `symbols`. It is payable only if it was read whole, labels one
 * amount as the one due and names one address. Nothing is guessed.
 *
 * @example
 * readBill(`Rechnung 7\nZu zahlen: 1.190,00 USDC\n${address}`, ["ETH", "USDC"]);
 * // { kind: "payable", payee: address, asset: "USDC", amount: "1190", reference: "7" }
 */
export function readBill(text: string, symbols: readonly string[]): BillReading {
  const parts = partsOf(text).map((part) => ({ ...part, text: tidy(part.text) }));
  const whole = parts.map((part) => withColumnsLabelled(part.text)).join("\n");
  const references = referencesIn(whole);
  const reference = references.length === 1 && references[0] ? { reference: references[0] } : {};
  const payment =
    parts.map((part) => otherKindOf(part.text)).find(Boolean) ??
    gapIn(text) ??
    paymentIn(parts, symbols, references);
  if (payment.kind !== "payable") return { ...payment, ...reference };

  const issuer = issuerIn(whole);
  return { ...payment, ...reference, ...dueIn(whole), ...(issuer && { issuer }) };
}

/** Plain lines, with a tab between cells, and without markup or what is struck out. */
function tidy(text: string): string {
  const plain = withoutStruckOut(text.replace(/\r\n?/g, "\n"))
    .replace(/[²³¹⁰-⁹₀-₉①-⑳¼-¾]+/g, "^$&")
    .normalize("NFKC")
    .replace(/\p{Cf}|\*\*|`/gu, "")
    // A picture before a number could be its first digit.
    .replace(/\[Image[^\]\n]{0,200}\]( ?(?=\d))?/g, (_, beforeDigit) =>
      beforeDigit === undefined ? " " : "^",
    );
  const lines = plain.split("\n").map((line) => {
    const content = line
      .replace(/^[>#* ]+|^- (?!\d)/, "")
      .trimEnd()
      .replace(/^\|(.*)\|$/, "$1");
    const cells = /[|\t]/.test(content) ? content.split(/[|\t]/) : content.split(/ {2,}|(?<!\.)\.{3,}|_{3,}/);
    return cells.map((cell) => cell.trim().replace(/ +/g, " ")).join("\t");
  });
  return lines.filter((line) => /[\p{L}\p{N}]/u.test(line)).join("\n");
}

function gapIn(text: string): Unpayable | undefined {
  const unread = firstUnread(text);
  if (unread) return unclear(`not all of it could be read (${unread})`);
  if ((text.normalize("NFKC").match(/\d+/g)?.length ?? 0) > MAX_NUMBERS)
    return unclear(`it has more than ${MAX_NUMBERS} numbers`);
  if (text.includes("\ufffd")) return unclear("some of its characters could not be read");
  return /[\u202d\u202e]/.test(text)
    ? unclear("it shows its characters in another order than it holds them")
    : undefined;
}

function paymentIn(
  parts: readonly Part[],
  symbols: readonly string[],
  references: readonly string[],
): Payable | Unpayable {
  const documents = parts.map((part) => {
    const figures = withAmounts(figuresIn(part.text, symbols));
    return { ...part, figures, total: totalOf(figures, part.text) };
  });
  const total = agreedTotalOf(documents);
  if (total.kind !== "total") return total;

  const asset = symbols.find((symbol) => fold(symbol) === total.unit);
  if (!asset) return unclear(`its total is not stated in ${symbols.join(" or ")}`);
  const statements = documents
    .flatMap(({ figures }) => figures)
    .filter((it) => it.rank > 0 && it.amount === total.amount);
  if (references.length > 1 && statements.length > 1)
    return unclear("it has several invoice numbers, and may be several bills");
  const address = readPayee(parts.map(({ text }) => text).join("\n"));
  return "why" in address
    ? unclear(address.why)
    : { kind: "payable", ...address, asset, amount: total.amount };
}

/** A mail, its attachments, a page and the XML behind it must all ask for the same. */
function agreedTotalOf(documents: readonly Document[]): Total | Unpayable {
  const totals = documents.flatMap(({ total }) => total ?? []);
  const [first] = totals;
  if (!first) {
    const hasFigures = documents.some(({ figures }) => figures.length > 0);
    return hasFigures
      ? unclear("it labels no amount as the one due")
      : { kind: "not-a-bill", why: "it names no amount" };
  }
  const doubt = totals.find(({ kind }) => kind !== "total");
  if (doubt || first.kind !== "total") return doubt ?? first;

  if (documents.some((it, index) => it.isEmbedded && !bearsOut(documents[index - 1], it)))
    return unclear("its pages and the e-invoice embedded in them disagree");
  if (totals.some((total) => !isSameTotal(total, first)))
    return unclear("its parts ask for different amounts");
  const known = new Set(
    documents.flatMap(({ total, figures }) => (total ? figures : [])).map(({ amount }) => amount),
  );
  const strays = documents
    .flatMap(({ figures }) => figures)
    .filter(({ unit, amount }) => unit && !known.has(amount));
  return strays.length > 0 ? unclear("one of its parts names an amount that the bill does not") : first;
}

function isSameTotal(a: Document["total"], b: Document["total"]): boolean {
  return a?.kind === "total" && b?.kind === "total" && a.amount === b.amount && a.unit === b.unit;
}

/** What is paid must be what a person sees on the page. */
function bearsOut(pages: Document | undefined, xml: Document): boolean {
  const address = readPayee(xml.text);
  const isShown = "why" in address || pages?.text.toLowerCase().includes(address.payee.toLowerCase());
  return Boolean(isShown) && isSameTotal(pages?.total, xml.total);
}
