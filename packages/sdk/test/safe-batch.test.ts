import { keccak256, stringToBytes } from "viem";
import { expect, test } from "vitest";
import { toSafeBatch } from "../src/index.ts";

test("a batch has its numbers as text, and the checksum that the Transaction Builder works out", () => {
  const [safe, to] = ["1", "2"].map((digit) => `0x${digit.repeat(40)}`);
  const transactions = [{ to, value: 2n ** 70n, data: "0x", description: 'pay "é"' }];
  const spelled =
    '{["chainId","createdAt","meta","transactions","version"]"8453",7,' +
    `{["createdFromSafeAddress","description","name"]"${safe}","pay \\"é\\"",null,},` +
    `[{["data","to","value"]"0x","${to}","1180591620717411303424",}],"1.0",}`;
  expect(toSafeBatch({ chainId: 8453, safe, transactions, createdAt: 7 })).toMatchObject({
    chainId: "8453",
    meta: { checksum: keccak256(stringToBytes(spelled)) },
    transactions: [{ to, value: "1180591620717411303424", data: "0x" }],
  });
});
