import { Action, ETH, noAction } from "@quorate/protocol";
import { encodeFunctionData, maxUint256, parseAbiItem } from "viem";
import { describe, expect, test } from "vitest";
import { hrefs, parseRoute } from "../src/routes.ts";
import { assetsOf, describeAction } from "../src/words/action.ts";
import { assetOf, describeBound, formatAmount } from "../src/words/amounts.ts";
import { describeChoice } from "../src/words/selection.ts";
import { reveal } from "../src/words/text.ts";

const [USDC, FAKE, NFT, BOB, EVE] = [1, 2, 3, 4, 5].map((digit) => `0x${`${digit}`.repeat(40)}`);
const assets = [
  { asset: ETH, symbol: "ETH", decimals: 18 },
  { asset: USDC, symbol: "USDC", decimals: 6 },
  { asset: FAKE, symbol: "USDC", decimals: 6 },
  { asset: NFT },
].map((token) => assetOf(token, { USDC }));
const [ether, usdc] = assets;

const call = (target, signature, ...args) => ({
  target,
  data: encodeFunctionData({ abi: [parseAbiItem(`function ${signature}`)], args }),
});
const pay = call(USDC, "transfer(address,uint256)", BOB, 1_200_000_000n);
const wordingOf = (fields) => describeAction(Action.parse(fields), assets);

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
    const cautions = [expect.stringMatching(/cannot read/)];
    expect(wordingOf({ target: USDC, data })).toMatchObject({
      verb: "approve",
      title: "Call a contract",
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

test("a token's symbol cannot pass for the page's own words", () => {
  const asset = assetOf({ asset: FAKE, symbol: 'USDС" \u202e', decimals: 0 }, { USDC });
  expect(formatAmount(1n, asset)).toBe('1 "USD\\u0421\\" \\u202e" (unlisted)');
});

test.each([
  [-5n, -5n, "Exactly 5 USDC leaves"],
  [-5n, -3n, "Between 3 USDC and 5 USDC leaves"],
  [3n, 5n, "Between 3 USDC and 5 USDC arrives"],
  [-3n, 5n, "Up to 3 USDC leaves, or up to 5 USDC arrives"],
  [0n, 0n, "No USDC leaves or arrives"],
])("a bound from %i to %i reads: %s", (min, max, words) => {
  expect(describeBound({ min: min * 10n ** 6n, max: max * 10n ** 6n }, usdc)).toBe(words);
});

test.each([
  [[{ divergence: 0.1 }, { divergence: 0.2 }], /were closest/],
  [[{ divergence: 0.1 }, { divergence: 0.1 }], /tied/],
  [[{ divergence: 0.2 }, { divergence: 0.1 }], /another was closer/],
  [[{ divergence: 0 }, { divergence: 0, approved: false }, { divergence: 0, round: 2 }, {}], /no other/],
  [[{}, { divergence: 0 }], /did not compare/],
  [[], /never saw/],
])("the first of %j is said to have won no more surely than the votes show", (fields, words) => {
  const votes = fields.map((vote) => ({ round: 1, ...vote }));
  expect(describeChoice(votes[0], votes)).toMatch(words);
});

test("controls and reordering marks are spelled out, and other text is left alone", () => {
  expect(reveal("a\u202eb\u0007\n\tשלום 👩‍💻")).toBe("a\\u202eb\\u0007\n\tשלום 👩‍💻");
});

test("a link leads to its page, and a damaged one to none", () => {
  const decisionId = `0x${"ab".repeat(32)}`;
  const link = `#/agents/7/decisions/${decisionId}`;
  expect(hrefs.decision(7, decisionId)).toBe(link);
  expect(parseRoute(link)).toEqual({ page: "decision", agentId: 7, decisionId });
  for (const bad of [link.slice(0, -1), `${link}/x`, "#/agents/0", "#/agents/7/interactions", "#/agents/1e3"])
    expect(parseRoute(bad)).toEqual({ page: "missing" });
});
