import type { Cell as TableCell } from "@quorate/bills";
import { invalidInput, isQuorateError } from "@quorate/protocol";
import type { Cell } from "./formats/xlsx.ts";

const MAX_TABLE_MIB = 8;

/**
 * The rows of a CSV, TSV or XLSX file, with their text trimmed. `rows[0]` is a spreadsheet's row 1: titles, blank
 * rows and empty cells stay, and only empty rows at the end are dropped. A CSV's numbers are text, as they were
 * typed. An XLSX's are both their value and what is shown of it, with a decimal point and no other mark.
 *
 * @throws `invalid_input`, with the row or cell, for whatever would make the rows differ from what a person sees.
 * @example
 * await readTable("payroll.csv", await readFile("payroll.csv")); // [["Payee", "Amount"], ["Ada", "12,50"]]
 */
export async function readTable(name: string, bytes: Uint8Array): Promise<TableCell[][]> {
  if (bytes.length > MAX_TABLE_MIB * 2 ** 20)
    throw invalidInput(`The file is over ${MAX_TABLE_MIB} MiB. Split it.`);
  const rows = await rowsOf(/\.\w+$/.exec(name)?.[0].toLowerCase() ?? "", bytes);
  return rows.slice(0, rows.findLastIndex((cells) => cells.some(Boolean)) + 1);
}

async function rowsOf(extension: string, bytes: Uint8Array): Promise<TableCell[][]> {
  if ([".csv", ".tsv", ".txt"].includes(extension))
    return (await import("./formats/csv.ts")).rowsOfCsv(bytes);
  if (extension !== ".xlsx")
    throw invalidInput("The file is not a table that can be read. Save it as .csv or .xlsx.");

  const { sheetsOfXlsx } = await import("./formats/xlsx.ts");
  const sheets = await sheetsOfXlsx(bytes).catch((error) => {
    if (isQuorateError(error)) throw error;
    throw invalidInput("The workbook is damaged or has a password. Save it again as .xlsx, without one.");
  });
  if (sheets.length > 1)
    throw invalidInput(
      `The workbook has ${sheets.length} sheets in use. Hide the others, or save one as CSV.`,
    );
  return (sheets[0]?.rows ?? []).map((cells, row) => cells.map((cell, column) => valueIn(cell, row, column)));
}

function valueIn(cell: Cell, row: number, column: number): TableCell {
  const { value, shown, isNumber, isHidden, isStruck, isBroken } = cell;
  const place = `Row ${row + 1}, column ${column + 1}`;
  if (isBroken)
    throw invalidInput(`${place} has an error or a formula with no result. Fix it, and save again.`);
  if (isHidden && value) throw invalidInput(`${place} is hidden or filtered out. Show it or delete it.`);
  if (isStruck && value) throw invalidInput(`${place} is struck out. Delete it, or clear its format.`);
  return isNumber ? { value, shown } : value;
}
