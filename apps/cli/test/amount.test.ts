import { parseAmount, splitAmount } from "@quorate/home/parse/amount";
import { expect, test } from "vitest";

const usdc = { symbol: "USDC", decimals: 6 };
const token = "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48";

test.each([
  ["12.5", 12_500_000n],
  [" 12.5\t", 12_500_000n],
  [".5", 500_000n],
  ["5.", 5_000_000n],
  ["0.000001", 1n],
  ["1.000000000", 1_000_000n],
  ["1 000.25", 1_000_250_000n],
  ["1\u202f000", 1_000_000_000n],
  ["1_000_000", 1_000_000_000_000n],
  ["9007199254740993.000001", 9_007_199_254_740_993_000_001n],
])("reads %j exactly", (typed, amount) => {
  expect(parseAmount(typed, usdc)).toBe(amount);
});

test.each([
  ["1,000", /comma/],
  ["1,5", /comma/],
  ["1.000,50", /comma/],
  ["0.0000001", /more decimals than the 6 of USDC/],
  ["1.9999999", /more decimals/],
  ["1 5", /not an amount/],
  ["1.000.000", /not an amount/],
  ["-1", /not an amount/],
  ["1e6", /not an amount/],
  ["0x10", /not an amount/],
  [".", /not an amount/],
  ["", /not an amount/],
  ["9".repeat(78), /too large/],
])("refuses %j with the cause", (typed, cause) => {
  expect(() => parseAmount(typed, usdc)).toThrow(cause);
});

test.each([
  ["0.5 ETH", "0.5", "ETH"],
  ["0.5eth", "0.5", "eth"],
  ["  0.5 \u00a0 ETH ", "0.5", "ETH"],
  ["ETH 0.5", "0.5", "ETH"],
  ["1 000 USDC", "1 000", "USDC"],
  ["1,000 USDC", "1,000", "USDC"],
  ["1e18 ETH", "1e18", "ETH"],
  ["5 1INCH", "5", "1INCH"],
  [`12.5 ${token}`, "12.5", token],
  [`${token} 12.5`, "12.5", token],
  [`12.5 ${token.slice(0, -1)}`, "12.5", token.slice(0, -1)],
  ["0.5", "0.5", ""],
])("takes %j apart", (typed, amount, asset) => {
  expect(splitAmount(typed)).toEqual({ amount, asset });
});
