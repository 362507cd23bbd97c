import { encodeAbiParameters, encodeEventTopics, getAddress, parseAbiItem, zeroAddress } from "viem";
import { expect, test } from "vitest";
import { describeAmount, quote } from "../src/internal.ts";
import { effectsOf, limitEffects } from "../src/simulate/effects.ts";

const [account, other, asset, permit2] = ["a", "b", "c", "d"].map((digit) =>
  getAddress(`0x${digit.repeat(40)}`),
);

function log(address, signature, ...values) {
  const event = parseAbiItem(`event ${signature}`);
  const pick = (indexed) =>
    values.filter((_value, index) => Boolean(event.inputs[index].indexed) === indexed);
  const data = encodeAbiParameters(
    event.inputs.filter(({ indexed }) => !indexed),
    pick(false),
  );
  return { address, topics: encodeEventTopics({ abi: [event], args: pick(true) }), data };
}
const effects = (...logs) => limitEffects(account, effectsOf(account, { logs, payments: [] }));
const transfer = (from, to) =>
  log(asset, "Transfer(address indexed, address indexed, uint256)", from, to, 1n);

test("reads each ERC-1155 movement, alone or in a batch", () => {
  const parties = "address indexed, address indexed, address indexed";
  const { movements } = effects(
    log(asset, `TransferSingle(${parties}, uint256, uint256)`, other, account, other, 1n, 10n),
    log(
      asset,
      `TransferBatch(${parties}, uint256[], uint256[])`,
      other,
      account,
      other,
      [2n, 3n],
      [20n, 30n],
    ),
  );
  expect(movements).toEqual(
    [1n, 2n, 3n].map((tokenId) => ({
      kind: "erc1155",
      asset,
      from: account,
      to: other,
      tokenId,
      amount: tokenId * 10n,
    })),
  );
});

test("reads a Permit2 approval as a right over its token", () => {
  const signature = "Approval(address indexed, address indexed, address indexed, uint160, uint48)";
  expect(effects(log(permit2, signature, account, asset, other, 5n, 99)).approvals).toEqual([
    { kind: "permit2", asset, spender: other, amount: 5n },
  ]);
});

test("keeps only the account's approvals that still stand", () => {
  const approve = (...args) =>
    log(asset, "Approval(address indexed, address indexed, uint256 indexed)", ...args);
  const logs = [
    approve(account, other, 1n),
    approve(account, other, 2n),
    approve(account, zeroAddress, 1n),
    approve(other, account, 3n),
  ];
  expect(effects(...logs).approvals).toEqual([{ kind: "erc721", asset, spender: other, tokenId: 2n }]);
});

test("shows a malformed standard event raw", () => {
  const malformed = { ...transfer(account, other), data: "0x01" };
  expect(effects(malformed)).toEqual({ movements: [], approvals: [], events: [malformed], unseen: [] });
});

test("a flood of other movements cannot push out the account's own", () => {
  const { movements, unseen } = effects(...Array(100).fill(transfer(other, asset)), transfer(account, other));
  expect(movements).toHaveLength(48);
  expect(movements.at(-1).from).toBe(account);
  expect(unseen).toEqual([
    "53 of its movements, which do not fit in a report",
    "37 of its events, which do not fit in a report",
  ]);
});

test("gives amounts exactly, and in base units when the decimals are unknown", () => {
  expect(describeAmount([], zeroAddress, 10n ** 18n + 1n)).toBe("1.000000000000000001 ETH");
  expect(describeAmount([{ asset, symbol: "ETH", decimals: 6 }], asset, 1_500_000n)).toBe(
    `1.5 "ETH" (${asset})`,
  );
  expect(describeAmount([], asset, 15n)).toBe(`15 base units of token ${asset}`);
});

test("quotes escapes, look-alikes and line breaks as printable ASCII", () => {
  expect(quote('"\n\u001b[2J\u202eUSD\u0421')).toBe('"\\"\\n\\u001b[2J\\u202eUSD\\u0421"');
});
