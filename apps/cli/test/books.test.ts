import { ETH } from "@quorate/protocol";
import papa from "papaparse";
import { expect, test } from "vitest";
import { spentBy } from "../../../packages/sdk/src/books/spent.ts";
import { parseDate } from "../src/input/date.ts";
import { paymentsCsv } from "../src/output/payments.ts";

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

const moved = (from, to, amount, asset = "T") => ({ asset, from, to, amount });
test.each([
  [
    "a refund is netted",
    0n,
    ["T", -99n, -80n],
    [moved("me", "pool", 100n), moved("pool", "me", 10n)],
    [["pool", 90n, false]],
  ],
  [
    "each taker has a row",
    0n,
    ["T", -3n, -3n],
    [moved("me", "a", 1n), moved("me", "b", 2n)],
    [
      ["a", 1n, false],
      ["b", 2n, false],
    ],
  ],
  [
    "another's refund leaves one row",
    0n,
    ["T", -9n, -9n],
    [moved("me", "a", 10n), moved("b", "me", 1n)],
    [["router", 9n, false]],
  ],
  ["what arrives is no payment", 0n, ["T", 5n, 5n], [moved("pool", "me", 5n)], []],
  ["a stranger's log is ignored", 0n, ["T", 0n, 0n], [moved("me", "a", 5n, "fake")], []],
  ["a token with no log goes by its bound", 0n, ["T", -7n, -7n], [], [["router", 7n, false]]],
  ["an exact bound gives the coin's refund", 10n, [ETH, -6n, -6n], [], [["router", 6n, false]]],
  ["a loose one gives an estimate", 100n, [ETH, -101n, -99n], [], [["router", 100n, true]]],
])("of a call, %s", (_name, value, [asset, min, max], transfers, rows) => {
  const action = { target: "router", value, allowanceToken: ETH };
  const spent = spentBy({ account: "me", action, bounds: [{ asset, min, max }] }, transfers);
  expect(spent.map(({ payee, amount, isEstimate }) => [payee, amount, isEstimate])).toEqual(rows);
});
