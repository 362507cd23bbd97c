import { Action, ETH, noAction } from "@quorate/protocol";
import { encodeFunctionData, maxUint96, maxUint256, parseAbiItem } from "viem";
import { describe, expect, test } from "vitest";
import { assetsOf } from "../src/terms/action.ts";
import { assetOf, describeBound, formatAmount } from "../src/terms/amounts.ts";
import { commandFor } from "../src/terms/command.ts";
import { describeTerms } from "../src/terms/terms.ts";

const [USDC, FAKE, NFT, BOB, EVE] = [1, 2, 3, 4, 5].map((digit) => `0x${`${digit}`.repeat(40)}`);
const described = [
  { asset: ETH, symbol: "ETH", decimals: 18 },
  { asset: USDC, symbol: "USDC", decimals: 6 },
  { asset: FAKE, symbol: "USDC", decimals: 6 },
  { asset: NFT },
];
const [ether, usdc] = described.map((token) => assetOf(token, { USDC }));
const connection = { deployment: { chainId: 1, contracts: {} } };

const call = (target, signature, ...args) => ({
  target,
  data: encodeFunctionData({ abi: [parseAbiItem(`function ${signature}`)], args }),
});
const pay = call(USDC, "transfer(address,uint256)", BOB, 1_200_000_000n);
const wordingOf = (fields, more = {}) =>
  describeTerms(
    connection,
    { action: Action.parse(fields), bounds: [], ...more },
    { tokens: { USDC }, described },
  );

describe("an action in words", () => {
  test.each([
    ["Pay 0.000000000000000001 ETH", { target: BOB, value: 1n }, [BOB], []],
    ["Pay 1,200 USDC", pay, [BOB, USDC], []],
    ['Pay 1,200 "USDC" (unlisted)', { ...pay, target: FAKE }, [BOB, FAKE], [/does not list/]],
    [
      "Pay 1,200,000,000 base units of an unlisted token",
      { ...pay, target: NFT },
      [BOB, NFT],
      [/does not list/],
    ],
    ["Pay 1,200 USDC, and send 2 ETH", { ...pay, value: 2n * 10n ** 18n }, [BOB, USDC], [/sends 2 ETH/]],
    [
      "Pay 0 ETH, letting it take up to 5 USDC",
      { target: EVE, allowanceToken: USDC, allowance: 5_000_000n },
      [EVE, USDC],
      [/may take up to 5 USDC/],
    ],
    [
      "Let a spender take any amount of USDC",
      call(USDC, "approve(address,uint256)", EVE, maxUint256),
      [EVE, USDC],
      [/any later time/],
    ],
    [
      "Let a spender take every NFT of a collection",
      call(NFT, "setApprovalForAll(address,bool)", EVE, true),
      [EVE, NFT],
      [/any later time/, /does not list/],
    ],
    [
      "Move 1 USDC",
      call(USDC, "transferFrom(address,address,uint256)", BOB, EVE, 1_000_000n),
      [EVE, BOB, USDC],
      [],
    ],
    ["Record a verdict, and move nothing", noAction, [], []],
  ])("%s", (title, action, parties, cautions) => {
    const wording = wordingOf(action);
    expect(wording.title).toBe(title);
    expect(wording.parties.map(({ address }) => address)).toEqual(parties);
    expect(wording.cautions).toEqual(cautions.map((it) => expect.stringMatching(it)));
  });

  test.each([
    ["has more after it", `${pay.data}00`],
    ["is cut short", pay.data.slice(0, -2)],
    ["has bits above its address", pay.data.replace(/^(.{10})00/, "$1ff")],
  ])("a transfer that %s is not called a payment", (_, data) => {
    const cautions = [/cannot read/, /malformed/].map((it) => expect.stringMatching(it));
    expect(wordingOf({ target: USDC, data })).toMatchObject({
      verb: "approve",
      title: "Call the contract of USDC",
      cautions,
    });
  });

  test("every asset that it names is looked up", () => {
    const action = Action.parse({ ...pay, allowanceToken: FAKE, allowance: 1n });
    expect(assetsOf({ action, bounds: [{ asset: NFT }] })).toEqual([ETH, USDC, FAKE, NFT]);
  });
});

test("an amount keeps every digit, and shows whole cents", () => {
  expect(formatAmount(4_250_500_000n, usdc)).toBe("4,250.50 USDC");
  expect(formatAmount(maxUint256, ether).replace(/\D/g, "")).toBe(`${maxUint256}`);
});

test("a token's symbol cannot pass for the terms' own words", () => {
  const asset = assetOf({ asset: FAKE, symbol: 'USDС" \u202e', decimals: 0 }, { USDC });
  expect(formatAmount(1n, asset)).toBe('1 "USD\\u0421\\" \\u202e" (unlisted)');
});

test.each([
  [-5n, -5n, "Exactly 5 USDC leaves"],
  [-5n, -3n, "Between 3 USDC and 5 USDC leaves"],
  [3n, 5n, "Between 3 USDC and 5 USDC arrives"],
  [-3n, 5n, "Up to 3 USDC leaves, or up to 5 USDC arrives"],
  [0n, 0n, "No USDC leaves or arrives in this transaction"],
])("a bound from %i to %i reads: %s", (min, max, words) => {
  expect(describeBound({ min: min * 10n ** 6n, max: max * 10n ** 6n }, usdc)).toBe(words);
});

test.each([
  ["Stop a spender from taking USDC", USDC, 0n, false],
  ['Stop a spender from taking "USDC" (unlisted)', FAKE, 0n, false],
  ["Let a spender take NFT 0, or 0 base units of an unlisted token", NFT, 0n, true],
  ["Let a spender take 0.000001 USDC", USDC, 1n, true],
  ["Let a spender take any amount of USDC", USDC, 2n ** 255n, true],
  ["Let a spender take any amount of USDC", USDC, maxUint96, true],
])("an allowance reads: %s", (title, token, amount, isStanding) => {
  const terms = wordingOf(call(token, "approve(address,uint256)", EVE, amount), {
    hold: "standing-approval",
  });
  expect(terms.title).toBe(title);
  expect([/any later time/.test(terms.text), /standing approval/.test(terms.hold)]).toEqual([
    isStanding,
    isStanding,
  ]);
});

test("an unlimited approval with one byte added names the token, and promises nothing past the transaction", () => {
  const { target, data } = call(USDC, "approve(address,uint256)", EVE, maxUint256);
  const { text } = wordingOf({ target, data: `${data}00` }, { bounds: [{ asset: USDC, min: 0n, max: 0n }] });
  expect(text.split("\n")).toEqual([
    "Call the contract of USDC",
    expect.stringMatching(/^Caution: .* may sign away any asset of the wallet/),
    expect.stringContaining(`Let a spender take any amount of USDC (spender ${EVE})`),
    `Contract (USDC): ${USDC}`,
    `Data: ${data}00`,
    "Bounds, which cover this transaction alone and no other asset:",
    "- No USDC leaves or arrives in this transaction",
  ]);
});

test("a symbol holds nothing that a chat would act on", () => {
  const { name } = assetOf({ asset: FAKE, symbol: "<!here> `*_[a](b:c)\n@x" }, {});
  expect(name).not.toMatch(/[<>`*_[\]:@\n]/);
});

test.each([
  ["INV-42@0xAb", "INV-42@0xAb"],
  ["Rechnung März (1).pdf", '"Rechnung März (1).pdf"'],
  ...["$(reboot)", "a`b`", "a!b", "%PATH%", "--yes", `0x${"ab".repeat(32)}`, 'a"b', "a\nb", undefined].map(
    (key) => [key, "0x1d"],
  ),
])("the key %j is safe to paste into a shell", (key, word) => {
  expect(commandFor("confirm", { agentId: 3, decisionId: "0x1d", attempt: 2, key })).toBe(
    `quorate decision confirm 3 --key ${word} --attempt 2`,
  );
});
