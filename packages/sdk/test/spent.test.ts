import { ETH } from "@quorate/protocol";
import { expect, test } from "vitest";
import { spentBy } from "../src/books/spent.ts";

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
