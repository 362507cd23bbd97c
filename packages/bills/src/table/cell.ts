import { type DecimalMark, decimalMarkOf, readNumber } from "../number.ts";

/** Text, or a spreadsheet's number: its `value` in plain digits, and how its format shows it. */
export type Cell = string | { value: string; shown: string };

/** A reason why something cannot be read: the cause, then the fix. */
export type Refusal = { fault: string };

/** An amount as it is written, and the unit that stands beside it, such as `USDC` or `$`. */
export type Sum = { digits: string; units: string[]; mark?: DecimalMark };

const LONGEST_QUOTE = 60;
const UNIT = String.raw`\p{Sc}|\p{Sc}?\p{L}[\p{L}\p{N}]*(?:\.\p{L}+)?|0x[\da-fA-F]{40}`;
const SUM = new RegExp(
  String.raw`^(?:(\p{Sc}|\p{L}+) ?|(${UNIT}) )?(\.?\d+(?:[.,'’ ]\d+)*?)(?:\.|[.,]-)?(?: ?(${UNIT}))?$`,
  "u",
);

/** What a person sees in a cell, without invisible characters, or the quoting that stops a spreadsheet from reformatting it. */
export function textOf(cell: Cell | undefined = ""): string {
  const text = typeof cell === "string" ? cell : cell.shown;
  return text
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]|^[\u202a\u202d]|\u202c$/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^="(.*)"$|^'/, "$1")
    .normalize();
}

/** Anything shaped like a private key is left out. */
export function quote(text: string): string {
  if (/[\da-f]{64}/i.test(text)) return "A 32-byte value";
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

export function splitSum(cell: Cell | undefined): Sum | Refusal {
  const text = textOf(cell);
  if (!text) return { fault: "It has no amount. Give one, or delete the row." };
  const refuse = (why: string): Refusal => ({ fault: `The amount ${quote(text)} ${why}` });
  if (text.length > 200) return refuse("is too long. Write it like 1250.50.");
  if (/^\D*[-−–(]\D*\d|\d-$/.test(text) || (typeof cell === "object" && cell.value.startsWith("-")))
    return refuse("is negative. Take it off another row, or delete it.");
  if (/\d[eE][-+]?\d+$/.test(text) && !text.includes("0x"))
    return refuse("has an exponent, so it may have lost digits. Write it in full.");
  // NFKC would make 10² into 102.
  const match = /\p{No}/u.test(text) ? null : SUM.exec(text.normalize("NFKC"));
  if (!match) return refuse("is not a number. Write it like 1250.50.");

  const [, tight, before, written = "", after] = match;
  const sum = {
    digits: written.replace(/^\./, "0."),
    units: [tight, before, after].flatMap((it) => it ?? []),
  };
  if (typeof cell !== "object") return sum;
  if (readNumber(sum.digits, ".") === cell.value) return { ...sum, mark: "." };
  return refuse(`is ${cell.value} in the cell, so either could be meant. Round it, or show all its digits.`);
}

/**
 * How to read `1,500` and `1.500` among these sums. Each character is settled only by other sums that use it too,
 * and all in one way: `2,000.50` makes `1,500` fifteen hundred, and `12.5` says nothing of it.
 */
export function markFor(digits: string, column: readonly Sum[]): DecimalMark | undefined {
  const character = digits.includes(",") ? "," : ".";
  const typed = column.filter(({ mark }) => !mark).map((sum) => sum.digits);
  const isShown = typed.some((other) => other.includes(character) && readNumber(other) !== undefined);
  return isShown ? decimalMarkOf(typed) : undefined;
}

/** A plain decimal above zero. */
export function readAmount({ digits }: Sum, mark: DecimalMark | undefined): string | Refusal {
  const amount = readNumber(digits, mark);
  if (amount === "0") return { fault: "Its amount is zero. Give another, or delete the row." };
  if (amount) return amount;
  if (!readNumber(digits, "."))
    return { fault: `The amount ${quote(digits)} is not a number. Write it like 1250.50.` };
  const [whole, fraction] = digits.split(/[.,]/);
  return {
    fault: `The amount ${quote(digits)} is ambiguous, since its mark may be for thousands or decimals. Write ${whole}${fraction} or ${whole}.${fraction}0.`,
  };
}
