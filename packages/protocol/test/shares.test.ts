import { encodeFunctionData, erc20Abi, toEventSelector } from "viem";
import { expect, test } from "vitest";
import { Action, allowRounding, boundsOf } from "../src/index.ts";

const [account, payee, asset] = ["1", "2", "3"].map((digit) => `0x${digit.repeat(40)}`);
const data = encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: [payee, 1_000n] });
const action = Action.parse({ target: asset, data });
const lido = [{ address: asset, topics: [toEventSelector("TransferShares(address,address,uint256)")] }];

test.each([
  ["an exact token", { loss: 1_000n }, [-1_000n, -1_000n]],
  ["stETH that happens to be exact", { loss: 1_000n, events: lido }, [-1_002n, -998n]],
  ["a token that rounds down", { loss: 999n }, [-1_002n, -998n]],
  ["the same at a limit", { loss: 999n, mayRoundUp: false }, [-1_000n, -998n]],
  ["one that rounds up, at a limit", { loss: 1_001n, mayRoundUp: false }, [-1_001n, -998n]],
  ["one that takes a fee", { loss: 1_003n, events: lido }, [-1_003n, -1_003n]],
  ["one whose units are worth something", { loss: 999n, decimals: 2 }, [-999n, -999n]],
  ["a wider tolerance", { loss: 999n, bps: 100 }, [-1_008n, -990n]],
])(
  "the bounds of paying 1,000 of %s",
  (_, { loss, events = [], decimals = 18, mayRoundUp = true, bps = 0 }, [min, max]) => {
    const simulation = {
      balances: [{ asset, before: 5_000n, after: 5_000n - loss }],
      movements: [{ kind: "erc20", asset, from: account, to: payee, amount: 1_000n }],
      tokens: [{ asset, decimals }],
      events,
    };
    expect(allowRounding({ account, action, simulation }, boundsOf(simulation, bps), mayRoundUp)).toEqual([
      { asset, min, max },
    ]);
  },
);
