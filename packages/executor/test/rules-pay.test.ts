import { expect, test } from "vitest";
import { symbolsOf } from "../src/lobes/rules/balances.ts";
import { paymentOf } from "../src/lobes/rules/pay.ts";

const to = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const find = (sum, address = to) => paymentOf(sum, address, ["ETH", "USDC"]);

test.each([
  ["0.50 ETH", "0.5", "ETH"],
  ["1.125 eth", "1.125", "ETH"],
  ["USDC 1,250.50", "1250.5", "USDC"],
  ["1,000,000USDC", "1000000", "USDC"],
])("an order for %j pays %s %s", (sum, amount, symbol) => {
  expect(find(sum, to.toLowerCase())).toEqual({ amount, symbol, to });
});

test.each([
  ...["1,500 USDC", "0,5 ETH", "1 500 USDC", "1.500,00 USDC"].map((sum) => [sum, to, /could be misread/]),
  ...["500 DAI", "5k USDC", "1e3 ETH"].map((sum) => [sum, to, /no amount of ETH or USDC/]),
  ["0.00 ETH", to, /zero/],
  ["1 ETH", to.replace("C5", "c5"), /wrong checksum/],
])("an order for %j to %s pays nothing", (sum, address, why) => {
  expect(find(sum, address)).toEqual({ why: expect.stringMatching(why) });
});

test("knows a limited token's symbol without chain_query", async () => {
  const holdings = [{ asset: to, symbol: "USDC" }];
  const definition = { rules: { limits: [{ asset: to }] } };
  expect(await symbolsOf({ definition, tools: [], readSituation: async () => ({ holdings }) })).toEqual([
    "ETH",
    "USDC",
  ]);
});
