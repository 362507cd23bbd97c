import stringWidth from "string-width";
import { neutralize } from "./terminal.ts";

/** How many columns a terminal gives to text once it is neutralized. */
const displayWidth = (text = ""): number => stringWidth(neutralize(text));

/** Rows with their columns lined up. */
export function table(rows: readonly (readonly string[])[], indent = ""): string[] {
  const widthOf = (column: number): number =>
    rows.reduce((most, row) => Math.max(most, displayWidth(row[column])), 0);
  const widths = (rows[0] ?? []).map((_, column) => widthOf(column));
  return rows.map(
    (row) =>
      indent +
      row
        .map((cell, column) => cell + " ".repeat(Math.max((widths[column] ?? 0) - displayWidth(cell), 0)))
        .join("  ")
        .trimEnd(),
  );
}
