import { getAddress } from "viem";
import { expect, test } from "vitest";
import { doubtOf } from "../src/decision/doubts.ts";

const [known, other, token] = ["a1", "b2", "c3"].map((byte) => getAddress(`0x${byte.repeat(20)}`));
const setting = { book: [{ name: "Nimbus", address: known }], coin: "ETH", own: [token] };
const due = "Invoice INV-7\nSubtotal: 100 USDC\nAmount due: 120 USDC";
const moved = { of: "address", known, named: other };

test.each([
  ["the total, to the address that it gives", `${due}\nPay to: ${other}`, {}, undefined],
  [
    "a payee from the book, where it gives only the token's address",
    `${due}\nToken: ${token}`,
    { payee: known },
    undefined,
  ],
  ["another spelling of its number", `${due}\nPay to: ${other}`, { reference: "007" }, undefined],
  ["one row of a table", `INV-6, 80 USDC, ${token}\nINV-7, 120 USDC, ${other}`, {}, undefined],
  ["a subtotal", `${due}\nPay to: ${other}`, { amount: "100" }, { of: "amount" }],
  ["the right number in another asset", `${due}\nPay to: ${other}`, { symbol: "ETH" }, { of: "amount" }],
  ["a reference that it lacks", `${due}\nPay to: ${other}`, { reference: "INV-8" }, { of: "reference" }],
  ["a payee from nowhere", due, {}, { of: "payee" }],
  ["a credit note", `Credit note\n${due}\nPay to: ${other}`, {}, { of: "bill" }],
  ["a known payee's new address", `NIMBUS\n${due}\nPay to: ${other}`, {}, moved],
  [
    "a known payee's old address, where it gives a new one",
    `${due}\nPay to: ${other}`,
    { payee: known },
    moved,
  ],
])("a line that cites a message for %s", (_, text, changes, doubt) => {
  const line = { payee: other, amount: "120", symbol: "USDC", reference: "INV-7", ...changes };
  expect(doubtOf(text, line, setting)).toEqual(doubt);
});
