import { notRead, struckOut, unmistakable } from "@quorate/bills";
import { rowsOfCsv } from "./csv.ts";
import type { File } from "./extract.ts";
import { rowOf } from "./layout.ts";
import { type Cell, sheetsOfXlsx } from "./xlsx.ts";

export function textOfCsv({ bytes, charset }: File): string {
  return textOfRows(rowsOfCsv(bytes, charset));
}

/** Each visible sheet as it is displayed. */
export async function textOfXlsx(bytes: Uint8Array): Promise<string> {
  const sheets = await sheetsOfXlsx(bytes);
  const sections = sheets.map(({ name, rows, hasDrawings }) => [
    sheets.length > 1 ? `Sheet ${JSON.stringify(name)}:` : "",
    textOfRows(rows.map((cells) => cells.map(textOfCell))),
    hasDrawings ? notRead("A text box", "it lies over the cells") : "",
  ]);
  return sections.map((lines) => lines.filter(Boolean).join("\n")).join("\n\n");
}

function textOfCell({ shown, isNumber, isHidden, isBroken, isStruck }: Cell): string {
  if (isHidden) return "";
  if (isBroken) return notRead("A cell", "it holds an error, or a formula with no saved result");
  if (isStruck && shown) return struckOut(shown).trim();
  return isNumber ? unmistakable(shown) : shown;
}

function textOfRows(rows: readonly string[][]): string {
  const lines = rows.map((cells) =>
    cells.slice(0, cells.findLastIndex(Boolean) + 1).map((cell) => cell.replace(/\s+/g, " ")),
  );
  return lines.map(rowOf).filter(Boolean).join("\n");
}
