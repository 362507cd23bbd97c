import { parseKey } from "@quorate/forms/key";
import { parseAddress } from "@quorate/home/parse/address";
import { encodeFunctionData, parseAbi } from "viem";
import { expect, test } from "vitest";
import { encodeCall, parseSelector } from "../src/input/call.ts";
import { table } from "../src/output/table.ts";
import { neutralize, quoted } from "../src/output/terminal.ts";

const address = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";

test("an address may be in one letter case, or else must pass its checksum", () => {
  for (const typed of [address, address.toLowerCase(), address.toUpperCase(), ` ${address} `]) {
    expect(parseAddress(typed)).toBe(address);
  }
  expect(() => parseAddress(address.replace("79C8", "79C9"))).toThrow(/checksum/);
  expect(() => parseAddress(address.slice(0, -1))).toThrow(/40 hex digits/);
});

test("a private key typed as an address is not repeated", () => {
  expect(() => parseAddress(`0x${"ab".repeat(32)}`)).toThrow(/^A 32-byte value is not an address/);
});

test("a call's arguments are encoded by their types", () => {
  const signature = "f(uint256,int8,bool,address,bytes2,string,uint256[],(address,bool))";
  const big = 2n ** 200n + 1n;
  expect(
    encodeCall(signature, [
      `${big}`,
      "-128",
      "TRUE",
      address,
      "0xBEEF",
      "a, b",
      `[1, ${big}]`,
      `[${address}, false]`,
    ]),
  ).toBe(
    encodeFunctionData({
      abi: parseAbi([`function ${signature}`]),
      args: [big, -128, true, address, "0xbeef", "a, b", [1n, big], [address, false]],
    }),
  );
});

test.each([
  ["f(uint256)", [], /takes 1 value/],
  ["f(uint256)", ["1.5"], /whole number/],
  ["f(uint256)", [""], /whole number/],
  ["f(uint8)", ["256"], /range/],
  ["f(uint256)", ["-1"], /range/],
  ["f(bool)", ["yes"], /true or false/],
  ["f(bytes32)", ["0x12"], /exactly 32 bytes/],
  ["f(uint256[2])", ["[1]"], /takes 2 values/],
  ["f(uint256[])", ["1"], /not a list/],
  ["f(uint257)", ["1"], /signature/],
  ["f", [], /signature/],
])("refuses %s with %j", (signature, args, cause) => {
  expect(() => encodeCall(signature, args)).toThrow(cause);
});

test("every spelling of a function gives its one selector", () => {
  for (const typed of [
    "transfer(address,uint256)",
    "function transfer (address to, uint amount)",
    "0xA9059CBB",
  ]) {
    expect(parseSelector(typed)).toBe("0xa9059cbb");
  }
});

test.each([undefined, "", "invoice-42 ", "invoice\u200b-42", "invoice-42\r"])(
  "refuses the decision key %j",
  (key) => {
    expect(() => parseKey(key)).toThrow(/key/);
  },
);

test("text cannot move the cursor, reorder a line or start one of its own", () => {
  const hostile = "a\u001b[2J\u009b1m\r\u0007\u202eb\u2028";
  expect(neutralize(hostile)).toBe("a\\u001b[2J\\u009b1m\\u000d\\u0007\\u202eb\\u2028");
  expect(JSON.parse(neutralize(JSON.stringify(hostile)))).toBe(hostile);
  expect(neutralize("café 支払い 👩‍💻")).toBe("café 支払い 👩‍💻");
  expect(quoted("Fine.\nDecision: executed")).toEqual(["│ Fine.", "│ Decision: executed"]);
});

test("a table's columns line up after wide, combining and escaped characters", () => {
  const rows = ["請求書", "e\u0301", "👩‍👩‍👧", "\n"].map((cell) => [cell, "|"]);
  expect(table(rows)).toEqual(["請求書  |", "e\u0301       |", "👩‍👩‍👧      |", "\n  |"]);
});
