import { Action, ETH } from "@quorate/protocol";
import { encodeFunctionData, pad, parseAbiItem, zeroAddress } from "viem";
import { describe, expect, test } from "vitest";
import { flagsOfArguments } from "../src/decision/arguments.ts";
import { flagsOfCall } from "../src/decision/gains.ts";

const [account, target, payee, stranger, pool, safe, usd, dai, nft] = [..."123456789"].map(
  (digit) => `0x${digit.repeat(40)}`,
);

describe("what a listed call moves", () => {
  const policy = { payees: [payee], budgets: [{ asset: usd, perDecision: 100n }] };

  /** Each move is `[asset, from, to, amount, tokenId]`. */
  function flagsFor(moves, events = []) {
    const movements = moves.map(([asset, from, to, amount, tokenId]) => {
      const kind = tokenId ? "erc721" : asset === ETH ? "eth" : "erc20";
      return { kind, asset, from, to, amount, tokenId };
    });
    const balances = [ETH, usd, dai].map((asset) => ({
      asset,
      before: 10_000n,
      after: movements
        .filter((it) => it.asset === asset)
        .reduce(
          (sum, { from, to, amount }) => sum + (to === account ? amount : from === account ? -amount : 0n),
          10_000n,
        ),
    }));
    const simulation = { movements, balances, events, approvals: [], tokens: [] };
    return flagsOfCall({ account, action: Action.parse({ target }), simulation, policy });
  }
  const spend = [usd, account, pool, 50n];

  test.each([
    ["a deposit", [spend]],
    ["a withdrawal to the account", [[usd, target, account, 5_000n]]],
    ["a withdrawal to a payee, within one decision's limit", [[usd, target, payee, 100n]]],
    ["a swap", [spend, [dai, pool, account, 49n]]],
    ["a swap for a payee", [spend, [dai, pool, payee, 4_900n]]],
    ["a swap in two hops", [spend, [ETH, pool, safe, 700n], [dai, safe, account, 49n]]],
    [
      "a vault that burns what it redeems",
      [
        [dai, target, zeroAddress, 70n],
        [usd, pool, account, 70n],
      ],
    ],
    ["an NFT that is bought", [spend, [nft, pool, account, 1n, 7n]]],
  ])("%s runs unattended", (_, moves) => {
    expect(flagsFor(moves)).toEqual([]);
  });

  test.each([
    ["a withdrawal to a stranger", [[ETH, target, stranger, 1n]], "does not name as a payee"],
    ["an allowance module's transfer", [[usd, safe, stranger, 300_000n]], "does not name as a payee"],
    ["a swap for a stranger", [spend, [dai, pool, stranger, 49n]], "does not name as a payee"],
    ["a sum that is split", [spend, [usd, pool, stranger, 50n], [usd, target, safe, 50n]], "does not name"],
    [
      "a stranger who poses as a pool",
      [
        [usd, account, target, 1n],
        [dai, target, stranger, 900n],
        [dai, stranger, account, 1n],
      ],
      "does not name as a payee",
    ],
    ["a withdrawal to a payee, over the limit", [[usd, safe, payee, 101n]], "lets one decision pay"],
    ["a withdrawal to a payee, with no budget", [[dai, safe, payee, 1n]], "lets one decision pay"],
    ["a Safe's ETH sent to nobody", [[ETH, safe, zeroAddress, 9n]], `to ${zeroAddress}`],
    ["a Safe's tokens burnt", [[usd, safe, zeroAddress, 9n]], `to ${zeroAddress}`],
    ["the account's NFT, even to a payee", [[nft, account, payee, 1n, 7n]], "no budget covers an NFT"],
    ["a Safe's NFT", [[nft, safe, stranger, 1n, 7n]], "no budget covers an NFT"],
  ])("%s waits", (_, moves, why) => {
    expect(flagsFor(moves)).toEqual([expect.stringContaining(why)]);
  });
});

describe("args", () => {
  const fits = (signature, args, values, suffix = "") => {
    const data = encodeFunctionData({ abi: [parseAbiItem(`function ${signature}`)], args: values }) + suffix;
    const calls = args.map((it) => ({ target, signature, args: it }));
    return flagsOfArguments(calls, { target, data }, { account, payees: [payee] }).length === 0;
  };
  const withdraw = "withdraw(uint256,address)";
  const seven = { equals: pad("0x07") };

  test.each([
    [withdraw, [["any", "self"]], [1n, account], true],
    [withdraw, [["any", "self"]], [1n, payee], false],
    [withdraw, [["any", "payee"]], [1n, payee], true],
    [withdraw, [["any", "payee"]], [1n, stranger], false],
    [withdraw, [[seven, "any"]], [7n, stranger], true],
    [withdraw, [[seven, "any"]], [8n, stranger], false],
    [
      withdraw,
      [
        [seven, "any"],
        ["any", "self"],
      ],
      [8n, account],
      true,
    ],
    [withdraw, [["any"]], [1n, account], false],
    ["swap((uint256,address))", [[["any", "self"]]], [[1n, account]], true],
    ["swap((uint256,address))", [[["any", "self"]]], [[1n, stranger]], false],
    ["pay(address[])", [[["payee"]]], [[payee]], true],
    ["pay(address[])", [[["payee"]]], [[payee, stranger]], false],
  ])("%s with %j, case %#", (signature, args, values, expected) => {
    expect(fits(signature, args, values)).toBe(expected);
  });

  test("bytes after the arguments fit nothing, since a forwarder reads them as the sender", () => {
    expect(fits(withdraw, [["any", "self"]], [1n, account], stranger.slice(2))).toBe(false);
  });
});
