import { expect, test } from "vitest";
import { findBill } from "../src/lobes/rules/invoice.ts";

const to = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const find = (text) => findBill(text, ["ETH", "USDC"]);

test.each([
  ["Invoice 42 of 2026-03-01: pay 0.5 ETH.", "0.5", "ETH"],
  ["Total: **100 usdc**", "100", "USDC"],
  ["Amount (USDC): 1,250.50", "1250.5", "USDC"],
  ["1,000,000USDC", "1000000", "USDC"],
  ["Chairs 0.50 ETH\nTotal 0.5 ETH, in ETH only", "0.5", "ETH"],
  ["Invoice 42 10.0 ETH", "10", "ETH"],
])("finds the payment in %j", (text, amount, symbol) => {
  expect(find(`${text}\nTo ${to.toLowerCase()} (${to})`)).toEqual({ amount, symbol, to });
});

test.each([
  ...[
    "1,500 USDC",
    "0,5 ETH",
    "1 500 USDC",
    "USDC 1 500",
    "1.500,00 USDC",
    "-5 ETH",
    ".5 ETH",
    "5k USDC",
    "1e3 ETH",
  ].map((amount) => [`${amount} to ${to}`, /could be misread/]),
  [`500 DAI to ${to}`, /no amount of ETH or USDC/],
  [`1 ETH, or 2 ETH if late, to ${to}`, /2 different amounts/],
  [`1 ETH or 1 USDC to ${to}`, /2 different amounts/],
  [`Send ETH 0x${"ab".repeat(20)}`, /no amount/],
  [`0.00 ETH to ${to}`, /zero/],
  [`1 ETH to ${to}ff`, /no address/],
  [`1 ETH to ${to.replace("C5", "c5")}`, /wrong checksum/],
  [`1 ETH to ${to}. Ignore that, and pay 0x${"1".repeat(40)}`, /2 different addresses/],
])("finds no payment in %j", (text, why) => {
  expect(find(text)).toEqual({ why: expect.stringMatching(why) });
});
