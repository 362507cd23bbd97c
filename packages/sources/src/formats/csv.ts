import { invalidInput } from "@quorate/protocol";
import Papa from "papaparse";
import { decode } from "#decode";

const DELIMITERS = [";", "\t", ",", "|"];

/** The rows of a CSV or TSV file. Blank rows stay, so that a row has the number that a spreadsheet gives it. */
export function rowsOfCsv(bytes: Uint8Array, charset?: string): string[][] {
  const saved = decode(bytes, { charset }).replace(/\r\n?/g, "\n");
  if (saved.includes("\0")) throw invalidInput("The file is not text. Save it as CSV in UTF-8.");
  // Excel's own first line, which it does not show.
  const [hint = "", declared] = /^"?sep=([^\n])"?\n/i.exec(saved) ?? [];
  const text = saved.slice(hint.length);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: declared ?? delimiterOf(text) });
  const [error] = errors;
  if (!error) return data.map((row) => row.map((cell) => cell.trim()));
  throw invalidInput(`Row ${(error.row ?? 0) + 1} has a quotation mark out of place. Close it or double it.`);
}

/** The one that splits the most rows. The comma loses a tie, since `A;12,50` has one in each row too. */
function delimiterOf(text: string): string {
  const counts = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, preview: 200 });
    return data.filter((row) => row.length > 1).length;
  });
  return DELIMITERS[counts.indexOf(Math.max(...counts))] ?? ",";
}
