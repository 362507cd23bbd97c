// What one row below the headings is: a payment, a total, a note or a fault.
import { type Address, parseUnits, zeroAddress } from "viem";
import { type Asset, assetOf, isCurrency } from "./asset.ts";
import { type Cell, markFor, quote, type Refusal, readAmount, type Sum, splitSum, textOf } from "./cell.ts";
import { type Columns, isTotalLabel } from "./columns.ts";

/** Resolves a table's payees and assets for the agent that pays it. */
export type Lookups = {
  /** An address, or a name. */
  payee(text: string): Promise<Address | Refusal>;
  /** A symbol or an address. The zero address is the native coin. */
  asset(text: string): Promise<Asset | Refusal>;
};

/** `row` counts from 1, as a spreadsheet does, and `amount` is in base units. */
export type TablePayment = { row: number; payee: Address; asset: Asset; amount: bigint; reference?: string };

/** One with no label is a total only if it adds up. */
export type Total = { row: number; sum: Sum; asset: Asset | undefined; isLabelled: boolean };

export type Reading = { payment: TablePayment } | { total: Total } | { note: string } | Refusal;

export type Layout = { columns: Columns; sums: readonly Sum[]; lookups: Lookups; asset: string | undefined };

const LONGEST_REFERENCE = 64;
export const NO_PAYEE = "It has no payee. Give one, or delete the row.";

export const isRefusal = (value: unknown): value is Refusal =>
  typeof value === "object" && "fault" in Object(value);

export async function readRow(cells: readonly Cell[], row: number, layout: Layout): Promise<Reading> {
  const { columns, lookups } = layout;
  const texts = cells.map(textOf);
  const [written = "", ...names] = columns.payees.map((index) => texts[index] ?? "");
  const payee = written ? await lookups.payee(written) : { fault: NO_PAYEE };
  const sum = splitSum(cells[columns.amount]);
  const units = [...columns.assets.map((index) => texts[index]), columns.unit].flatMap((it) => it || []);
  if (!isRefusal(sum)) units.push(...sum.units);

  const filled = texts.filter(Boolean);
  // A company's name may begin with "Total".
  const isCompany = !isRefusal(payee) && written.includes(" ");
  const isLabelled = written ? isTotalLabel(written) && !isCompany : filled.some(isTotalLabel);
  if (isLabelled && !isRefusal(payee))
    return {
      fault: `${quote(written)} could be a payee or the totals row. Write the payee's address, or delete the row.`,
    };
  if (isLabelled && !texts[columns.amount]) return { note: filled.join(" ") };
  if (isLabelled || (!written && !names.some(Boolean) && !isRefusal(sum))) {
    if (isRefusal(sum)) return sum;
    const asset = await assetOf(units, lookups.asset);
    return { total: { row, sum, asset: isRefusal(asset) ? undefined : asset, isLabelled } };
  }
  if (filled.length === 1 && !texts[columns.amount] && (await isNote(filled.join(), lookups)))
    return { note: filled.join() };

  if (!written && isRefusal(sum) && filled.every((text) => !/\d/.test(text)))
    return {
      fault: `${quote(filled.join(" "))} is no payment. Put a unit in its heading, or delete the row.`,
    };

  const shifted = findShift(texts, columns);
  if (shifted) return shifted;
  if (isRefusal(payee)) return payee;
  for (const name of names.filter(Boolean)) {
    const other = await lookups.payee(name);
    if (isRefusal(other) || other === payee) continue;
    return {
      fault: `${quote(name)} is ${other}, and the row pays ${payee}. Check which is right with the payee.`,
    };
  }
  if (isRefusal(sum)) return sum;
  const asset = await readAsset(texts, units, layout);
  if (isRefusal(asset)) return asset;
  const amount = readUnits(sum, asset, layout);
  if (isRefusal(amount)) return amount;
  const reference = readReference(texts[columns.reference ?? -1]);
  if (isRefusal(reference)) return reference;
  return { payment: { row, payee, asset, amount, ...(reference && { reference }) } };
}

/** A cell by itself is a heading or a remark, unless it may be a payment with a part missing or another delimiter. */
async function isNote(text: string, lookups: Lookups): Promise<boolean> {
  if (/0x[\da-f]{8}|\.eth\b/i.test(text)) return false;
  for (const part of new Set([text, ...text.split(/ ?[;,|] ?/, 8), ...text.split(" ", 1)])) {
    if (part && !isRefusal(await lookups.payee(part))) return false;
  }
  return true;
}

/** A comma in an amount that has no quotation marks makes two cells of it, and moves the rest along. */
function findShift(texts: readonly string[], { headings, amount }: Columns): Refusal | undefined {
  const stray = texts.slice(headings.findLastIndex(Boolean) + 1).find(Boolean);
  const pair = texts.slice(amount, amount + 2).join(",");
  if ((stray || texts.length > headings.length) && /^\D*[\d.]+,\d[\d.]*\D*$/.test(pair))
    return {
      fault: `It has more cells than headings, so ${quote(pair)} may be one amount. Write it with no comma.`,
    };
  return stray
    ? { fault: `${quote(stray)} is under no heading. Give its column one, or delete it.` }
    : undefined;
}

async function readAsset(
  texts: readonly string[],
  units: readonly string[],
  { columns: { airdrop }, lookups, asset }: Layout,
): Promise<Asset | Refusal> {
  const type = texts[airdrop?.type ?? -1]?.toLowerCase() ?? "";
  if (!["", "erc20", "native"].includes(type))
    return {
      fault: `Its token type is ${quote(type)}, and a run pays only erc20 and native. Delete the row.`,
    };
  const isUnnamed = units.every(isCurrency);
  const isNative = type === "native" || (airdrop && isUnnamed && type === "");
  const implied = [isNative ? zeroAddress : [], (isUnnamed && asset) || []].flat();
  return assetOf([...units, ...implied], lookups.asset);
}

function readUnits(sum: Sum, { symbol, decimals }: Asset, { columns, sums }: Layout): bigint | Refusal {
  const isPlain = columns.airdrop && !sums.some(({ digits }) => digits.includes(","));
  const amount = readAmount(sum, sum.mark ?? (isPlain ? "." : markFor(sum.digits, sums)));
  if (isRefusal(amount)) return amount;
  if ((amount.split(".")[1] ?? "").length <= decimals) return parseUnits(amount, decimals);
  return { fault: `The amount ${amount} has more decimals than the ${decimals} of ${symbol}. Round it.` };
}

/** A reference makes the key, so one that a spreadsheet has changed would let its bill be paid again. */
function readReference(text = ""): string | Refusal {
  const refuse = (why: string): Refusal => ({ fault: `The reference ${quote(text)} ${why}` });
  if (/^(?:[^\p{L}\p{N}]*|n\/?a|none|null)$/iu.test(text)) return "";
  if (/^\d(?:[.,]\d+)?E\+\d+$/.test(text))
    return refuse("has lost its digits to an exponent. Format the column as text, and type it again.");
  if (/[\p{Cc}\p{Cf}\ufffd]/u.test(text))
    return refuse("has a character that cannot be seen. Type it again.");
  return text.length > LONGEST_REFERENCE
    ? refuse(`is too long. Use at most ${LONGEST_REFERENCE} characters.`)
    : text;
}
