import { type CellValue, formatValue, type Sheet as ParsedSheet, readXlsx } from "hucre";
import { inflated } from "./zip.ts";

export type Cell = {
  /** A number has all its digits and no exponent, and a date is in ISO 8601. */
  value: string;
  /** A number as its format rounds and labels it, with no thousands marks. */
  shown: string;
  isNumber: boolean;
  isHidden: boolean;
  isStruck: boolean;
  /** An error such as `#REF!`, or a formula that was saved without its result. */
  isBroken: boolean;
};

export type Sheet = { name: string; rows: Cell[][]; hasDrawings: boolean };

/** Excel's precision. Digits past it are the noise of binary fractions, which it never shows. */
const fractions = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 15 });

/** The visible sheets that hold anything. Formulas give the result that was saved, and are never run. */
export async function sheetsOfXlsx(bytes: Uint8Array): Promise<Sheet[]> {
  const { sheets } = await readXlsx(inflated(bytes), { readStyles: true });
  return sheets
    .filter(({ hidden, veryHidden }) => !hidden && !veryHidden)
    .map((sheet) => ({
      name: sheet.name,
      rows: sheet.rows.map((cells, row) => cells.map((_, column) => cellAt(sheet, row, column))),
      hasDrawings: Boolean(sheet.textBoxes?.length),
    }))
    .filter(({ rows }) => rows.some((cells) => cells.some(({ value, isBroken }) => value || isBroken)));
}

function cellAt(sheet: ParsedSheet, row: number, column: number): Cell {
  const saved = sheet.rows[row]?.[column] ?? null;
  const { type, formula, style } = sheet.cells?.get(`${row},${column}`) ?? {};
  const value = textOf(saved);
  const format = style?.numFmt?.replace(/(?<=[#0]),(?=[#0])/g, "") ?? "General";
  const isFormatted = typeof saved === "number" && !/^(?:general|@)$/i.test(format);
  const isComputed = formula !== undefined;
  return {
    value,
    shown: isFormatted ? formatValue(saved, format).trim() : value,
    isNumber: typeof saved === "number",
    isStruck: Boolean(style?.font?.strikethrough),
    isHidden: Boolean(sheet.rowDefs?.get(row)?.hidden || sheet.columns?.[column]?.hidden),
    isBroken: type === "error" || (isComputed && (saved === null || /^#[A-Z/0]+[!?]?$/.test(value))),
  };
}

function textOf(value: CellValue): string {
  if (value instanceof Date) return value.toISOString().replace(/T00:00:00\.000Z$|\.000Z$/, "");
  if (typeof value !== "number") return String(value ?? "").trim();
  return Number.isSafeInteger(value) ? String(value) : fractions.format(value);
}
