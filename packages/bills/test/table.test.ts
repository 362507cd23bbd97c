import { getAddress, isAddress, zeroAddress } from "viem";
import { expect, test, vi } from "vitest";
import { readPayments } from "../src/index.ts";

const address = (number) => getAddress(`0x${number.toString(16).padStart(40, "a")}`);
const [ADA, BO, OIL, USDC, EURC] = [1, 2, 3, 4, 5].map(address);
const book = { ada: ADA, "bo li": BO, "bo.eth": BO, sum: OIL, "total energies": OIL };
const assets = [
  { symbol: "ETH", address: zeroAddress, decimals: 18 },
  { symbol: "USDC", address: USDC, decimals: 6 },
  { symbol: "EURC", address: EURC, decimals: 6 },
];
const lookups = {
  maxLines: 200,
  payee: async (text) =>
    isAddress(text) ? getAddress(text) : (book[text.toLowerCase()] ?? { fault: `${text} is nobody.` }),
  asset: async (text) =>
    assets.find((it) => it.symbol === text.toUpperCase() || it.address === text) ?? {
      fault: `${text} is no asset.`,
    },
};

/** Rows are set apart by ` / `, and cells by `|`. */
const tableOf = (text) => text.split(" / ").map((row) => row.split("|"));
async function read(table, options) {
  const reading = await readPayments(typeof table === "string" ? tableOf(table) : table, {
    ...lookups,
    ...options,
  });
  if (reading.faults) return reading.faults.map(({ row, message }) => `${row}: ${message}`).join("\n");
  return reading.payments.map(({ payee, amount, asset, reference }) =>
    [payee, amount, asset.symbol, reference ?? []].flat().join(" "),
  );
}

const clean = [`${ADA} 1250500000 USDC`, `${BO} 900000000 USDC`];

test.each([
  `payee|amount|asset / ${ADA}|1250.50|USDC / ${BO}|900|USDC`,
  `token_address|receiver|amount / ${USDC}|${ADA}|1250.5 / ${USDC}|${BO}|900`,
  `token_type|token_address|receiver|amount|id / erc20|${USDC}|${ADA}|1250.5|0 / erc20|${USDC}|${BO}|900|1`,
  `Payroll, January / Safe|${OIL} /  / Wallet address|Amount (USDC) / ada|1,250.50 / | / BO LI|900 / Prepared by finance`,
  "Empfänger|Betrag|Währung / ada|1.250,50|usdc / bo.eth|900,-|USDC / Summe|2.150,50|",
  "To|Net pay / ada|1\u00a0250,5 USDC / bo li|USDC 900 / TOTAL:|2150.5",
  "Recipient|USDC / ada|$1'250.50 / bo li|900usdc / |2150.50",
  "payee|amount_usdc / Total (2 people)|2150.5 / ada|１２５０.５ / bo li|900.",
  "payee|Amount (USD)|token / Design / ada|1250.5|USDC / Subtotal|1250.5 / payee|Amount (USD)|token / bo li|900|USDC / Subtotal|900 / Grand total|2150.5",
  `|Name|Wallet|Amount|Token|Token address|Ref. / 0|Ada|\u200b${ADA} |1250.5|USDC|${USDC}|- / 1|Someone|="${BO}"|'900|USDC||n/a / |Total||2150.5`,
])("reads %s as a clean table is read", async (text) => {
  expect(await read(text)).toEqual(clean);
});

test.each([
  ["1,500", "2,000.50", 1_500_000_000n],
  ["1.500", "2.000,50", 1_500_000_000n],
  ["1.500", "12.5", 1_500_000n],
  ["1,500", "12,5", 1_500_000n],
  ["1.1250", "7", 1_125_000n],
  ["0.125", "7", 125_000n],
  [".5", "7", 500_000n],
  [{ value: "1.125", shown: "1.125" }, "7", 1_125_000n],
  [{ value: "1500", shown: "$1500.00" }, "7", 1_500_000_000n],
])("reads %j beside %s as %d", async (cell, other, amount) => {
  const [first] = await read([
    ["payee", "USDC"],
    ["ada", cell],
    ["bo li", other],
  ]);
  expect(first).toBe(`${ADA} ${amount} USDC`);
});

test.each([
  ["1,500", "7", "ambiguous.*Write 1500 or 1.5000"],
  ["1.500", "7", "ambiguous"],
  ["1,500", "12.5", "ambiguous"],
  ["1.500", "12,5", "ambiguous"],
  ["1.500", { value: "12.5", shown: "12.5" }, "ambiguous"],
  ["1,23,456", "7", "not a number"],
  ["10²", "7", "not a number"],
  ["100-200", "7", "not a number"],
  ["=B1*2", "7", "not a number"],
  ["5%", "7", "not a number"],
  ["5k", "7", "k is no asset"],
  ["1.23457E+11", "7", "exponent"],
  ["1e3", "7", "exponent"],
  ["-5", "7", "negative"],
  ["(5.00)", "7", "negative"],
  ["0.00", "7", "zero"],
  ["", "7", "no amount"],
  ["0.0000001", "7", "more decimals than the 6"],
  ["5 ETH", "7", "both USDC and ETH"],
  ["€5", "7", 'in "€", and its asset is USDC'],
  [{ value: "12.345", shown: "12.35" }, "7", "is 12.345 in the cell"],
  [{ value: "-5", shown: "5" }, "7", "negative"],
])("refuses %j beside %j, and names the row", async (cell, other, cause) => {
  expect(
    await read([
      ["payee", "USDC"],
      ["ada", cell],
      ["bo li", other],
    ]),
  ).toMatch(new RegExp(`^2: .*${cause}`));
});

test.each([
  ["ada|5|USDC", /^undefined: No row has headings/],
  ["payee|Amount (wei) / ada|5", /No row has headings/],
  ["payee|Tax amount|asset / ada|5|USDC", /No row has headings/],
  ["payee|amount|asset", /no payments/],
  [
    "payee|amount|total|asset / ada|5|6|USDC",
    /^1: The columns "amount" and "total" could each be the amount/,
  ],
  ["wallet|address|USDC / ada|bo li|5", /^1: .* the payee/],
  ["bo li|5 / payee|USDC / ada|5", /^1: It is a payment above the headings in row 2/],
  ["payee|amount / ada|5", /^2: It has no asset/],
  ["payee|amount|token / ada|5|", /^2: It has no asset/],
  ["payee|amount / ada|$5", /^2: "\$" is a currency/],
  ["payee|amount|asset / ada|$5|ETH", /^2: Its amount is in "\$", and its asset is ETH/],
  ["payee|USDC / adda|5 / bo li|x", /^2: adda is nobody.\n3: .*not a number/],
  ["payee|USDC / ada|5 / |5", /^3: It has no payee/],
  ["payee|USDC / ada|5 / bo li;5", /^3: /],
  [`payee|USDC / ada|5 / ${BO}`, /^3: It has no amount/],
  ["payee|USDC / ada|5 / bo li|6 / Total|12", /^4: The total is "12", and the rows add up to 11/],
  ["payee|USDC / ada|5 / Sum|5", /^3: .* a payee or the totals row/],
  ["payee|amount|asset / |$| / ada|5|USDC", /^2: "\$" is no payment/],
  ["payee|asset|amount / ada|USDC|1|500", /^2: .*"1,500" may be one amount/],
  ["payee|USDC|reference / ada|1|500.00|", /^2: .*"1,500.00" may be one amount/],
  ["payee|USDC / ada|5|on hold", /^2: "on hold" is under no heading/],
  [`name|wallet|USDC / Ada|${BO}|5`, new RegExp(`^2: "Ada" is ${ADA}, and the row pays ${BO}`)],
  [`payee|USDC / ada|5 / ${ADA}|6`, /^3: It and row 2 have the same payee, and neither/],
  ["payee|USDC|invoice / ada|5|INV-1 / ada|6|inv 1", /^3: It and row 2 have the same payee and reference/],
  ["payee|USDC|invoice / ada|5|1.23457E+11", /^2: .*lost its digits/],
  [`token_type|token_address|receiver|amount|id / nft|${USDC}|ada|1|7`, /^2: Its token type is "nft"/],
  ["token_type|token_address|receiver|amount / erc20||ada|1", /^2: It has no asset/],
  [`token_type|token_address|receiver|amount / native|${USDC}|ada|1`, /^2: It names both/],
])("refuses %s", async (text, fault) => {
  expect(await read(text)).toMatch(fault);
});

test("takes an Airdrop file's empty token for the native coin, and its point for the decimal mark", async () => {
  expect(await read("token_address|receiver|amount / |ada|1.125")).toEqual([
    `${ADA} 1125000000000000000 ETH`,
  ]);
});

test("pays one payee twice under two references, and uses the default asset only where a row has none", async () => {
  expect(await read("vendor|amount|Invoice # / ada|5|007 / ada|1 ETH|7", { defaultAsset: "USDC" })).toEqual([
    `${ADA} 5000000 USDC 007`,
    `${ADA} 1000000000000000000 ETH 7`,
  ]);
});

test("pays a company whose name begins with Total", async () => {
  expect(await read("payee|USDC / ada|5 / Total Energies|5")).toEqual([
    `${ADA} 5000000 USDC`,
    `${OIL} 5000000 USDC`,
  ]);
});

test("says what it passed over", async () => {
  const { notes } = await readPayments(tableOf("payee|USDC|Bonus / ada|5|1 / Addda / Total|5"), lookups);
  expect(notes).toEqual([
    'These columns were not read: "Bonus".',
    'Row 3 has no amount, and was not read: "Addda".',
    "Row 4 is a total, and agrees with the rows.",
  ]);
});

test("reads 200 lines with their total, and refuses 201 before it looks anyone up", async () => {
  const rows = Array.from({ length: 201 }, (_, index) => [address(4096 + index), "1"]);
  expect(await read([["payee", "USDC"], ...rows.slice(1), ["Total", "200"]])).toHaveLength(200);
  const payee = vi.fn();
  expect(await read([["payee", "USDC"], ...rows], { payee })).toMatch(/over 200 payments/);
  expect(payee).not.toHaveBeenCalled();
});
