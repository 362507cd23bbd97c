import { expect, test } from "vitest";
import { spendingOf } from "../src/words/spending.ts";

const paid = (time, payee, amount) => ({ time: Date.parse(time) / 1_000, payee, amount });

test.each([
  ["day", "2027-01-31T23:59:59Z", "2027-01-31", "2027-02-01"],
  ["week", "2027-01-31T23:59:59Z", "2027-01-25", "2027-02-01"],
  ["month", "2027-01-31T23:59:59Z", "2027-01-01", "2027-02-01"],
])("a %s ends at midnight in UTC", (step, time, ...starts) => {
  const { periods } = spendingOf([paid(time, "a", 1n), paid("2027-02-01T00:00:00Z", "a", 2n)], step);
  expect(periods.slice(-2).map(({ start, total }) => [start.toISOString().slice(0, 10), total])).toEqual([
    [starts[0], 1n],
    [starts[1], 2n],
  ]);
});

test("names the five who got most in the periods shown, and sums the others exactly", () => {
  const recent = [..."abcdefg"].map((payee, index) => paid("2027-03-31", payee, 10n ** 30n + BigInt(index)));
  const { payees, periods } = spendingOf([paid("2026-03-31", "old", 10n ** 40n), ...recent], "month");
  expect(payees).toEqual([..."gfedc"]);
  expect(periods.at(-1).amounts.at(-1)).toBe(2n * 10n ** 30n + 1n);
  expect(periods.map(({ total }) => total)).toEqual([...Array(11).fill(0n), 7n * 10n ** 30n + 21n]);
});
