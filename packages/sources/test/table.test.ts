import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { writeXlsx } from "hucre";
import { expect, test } from "vitest";
import { readTable } from "../src/table.ts";

const rows = [
  ["Payee", "Amount"],
  ["Zoë", "12,50"],
];
const semicolons = "Payee;Amount\r\nZoë;12,50\r\n";

test.each([
  ["commas and quotes", Buffer.from('Payee,Amount\nZoë,"12,50"')],
  ["a byte order mark", Buffer.from(`\ufeff${semicolons}`)],
  ["Windows-1252", Buffer.from(semicolons, "latin1")],
  ["UTF-16 and tabs", Buffer.from(`\ufeff${semicolons.replaceAll(";", "\t")}`, "utf16le")],
  ["Excel's separator line", Buffer.from(`sep=;\r\n${semicolons}`)],
  ["padding and empty rows at the end", Buffer.from("Payee ; Amount\rZoë; 12,50\r;;;\r")],
])("reads a CSV saved with %s", async (_, bytes) => {
  expect(await readTable("PAY.CSV", bytes)).toEqual(rows);
});

test("keeps a title, a blank row and every digit of a CSV", async () => {
  const bytes = Buffer.from("March\n\n007,0.123456789012345678\n");
  expect(await readTable("a.csv", bytes)).toEqual([["March"], [""], ["007", "0.123456789012345678"]]);
});

/** A workbook whose first sheet has these rows of XML. */
async function workbook(xml) {
  const files = unzipSync(await writeXlsx({ sheets: [{ name: "Pay", rows: [[1]] }] }));
  const path = "xl/worksheets/sheet1.xml";
  files[path] = strToU8(
    strFromU8(files[path]).replace(/<sheetData>.*<\/sheetData>/s, `<sheetData>${xml}</sheetData>`),
  );
  return zipSync(files);
}

test.each([
  ["<v>1234.5599999999999</v>", "1234.56"],
  ["<v>1E-8</v>", "0.00000001"],
  ["<v>1234567890123456</v>", "1234567890123456"],
  ["<f>0.1+0.2</f><v>0.30000000000000004</v>", "0.3"],
])("reads the cell %s as %s", async (cell, value) => {
  const bytes = await workbook(`<row r="2"><c r="B2">${cell}</c></row>`);
  expect(await readTable("a.xlsx", bytes)).toEqual([
    ["", ""],
    ["", { value, shown: value }],
  ]);
});

const styled = (value, style) =>
  writeXlsx({ sheets: [{ name: "Pay", rows: [[value]], cells: new Map([["0,0", { value, style }]]) }] });

test("gives a number both as it is and as its format shows it", async () => {
  const bytes = await styled(1234.567, { numFmt: '#,##0.00 "USDC"' });
  expect(await readTable("a.xlsx", bytes)).toEqual([[{ value: "1234.567", shown: "1234.57 USDC" }]]);
});

const sheet = (name) => ({ name, rows });

test.each([
  ["a.csv", () => Buffer.from('a,b\nc,"d\n'), /Row 2 has a quotation mark/],
  ["a.xls", () => Buffer.from("a"), /Save it as .csv or .xlsx/],
  ["a.xlsx", () => Buffer.from("a,b"), /damaged/],
  ["a.xlsx", () => workbook('<row r="1"><c r="A1"><f>1+1</f><v/></c></row>'), /Row 1, column 1 .* no result/],
  ["a.xlsx", () => workbook('<row r="1"><c r="A1" t="e"><f>1/0</f><v>#DIV/0!</v></c></row>'), /an error/],
  ["a.xlsx", () => workbook('<row r="1" hidden="1"><c r="A1"><v>5</v></c></row>'), /hidden/],
  ["a.xlsx", () => styled(5, { font: { strikethrough: true } }), /struck out/],
  ["a.xlsx", () => writeXlsx({ sheets: [sheet("March"), sheet("April")] }), /2 sheets/],
  ["a.xlsx", () => zipSync({ bomb: new Uint8Array(33 * 2 ** 20) }, { level: 1 }), /unpacks to more/],
])("refuses %s, and says why (%#)", async (name, make, why) => {
  await expect(readTable(name, await make())).rejects.toThrow(why);
});
