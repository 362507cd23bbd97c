import { parseDate } from "@quorate/forms/date";
import { paymentsCsv } from "@quorate/forms/payments-csv";
import papa from "papaparse";
import { expect, test } from "vitest";

test.each([
  ["=1+1", "'=1+1"],
  [" @SUM(A1)", "' @SUM(A1)"],
  ["-2\n+3", "'-2\n'+3"],
  ["a;=1+1", "a;'=1+1"],
  ['INV-1, "Müller"', 'INV-1, "Müller"'],
])("%j stays text in a spreadsheet, and the amount keeps its digits", (text, cell) => {
  const payment = { time: 0, payeeName: text, reference: text, amount: 123456789012345678901234567n };
  const [row] = papa.parse(paymentsCsv([{ payment, asset: { name: "DAI", decimals: 18 } }]), {
    header: true,
  }).data;
  expect(row).toMatchObject({ payeeName: cell, reference: cell, amount: "123456789.012345678901234567" });
});

test("a date is a whole UTC day, and a time is one second", () => {
  expect(parseDate("1970-01-02")).toEqual({ first: 86_400, last: 172_799 });
  expect(parseDate("1970-01-01T01:01+01:00")).toEqual({ first: 60, last: 60 });
  for (const typed of ["2030-02-30", "31/01/2030", "2030-01-01T25:00Z", ""])
    expect(() => parseDate(typed)).toThrow(/not a date/);
});
