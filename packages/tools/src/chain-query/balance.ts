import { ETH, schema } from "@quorate/protocol";
import { getBalance, getToken } from "@quorate/sdk";
import { describeAmount, formatCoin } from "@quorate/sdk/internal";
import { type Address, encodeFunctionData, erc20Abi, hexToBigInt, size, slice } from "viem";
import { z } from "zod";
import type { ToolContext } from "../tool.ts";
import { addressNamed, isSymbol } from "./assets.ts";
import { Mistake, type Query } from "./query.ts";
import { callAtPin } from "./read.ts";

/** `amount` is in base units, and `formatted` gives it exactly in whole tokens. */
export const BalanceResult = z.strictObject({
  block: schema.count,
  holder: schema.address,
  asset: schema.address,
  amount: schema.uint256,
  formatted: z.string(),
});
export type BalanceResult = z.output<typeof BalanceResult>;

export async function queryBalance(context: ToolContext, query: Query): Promise<BalanceResult> {
  const { connection, agent, pin } = context;
  const { holder = agent.account, asset: name = "ETH" } = query;
  // Reading moves nothing and the result names its coin, so here "ETH" is the native coin of any chain.
  const asset = isSymbol(name, "ETH") ? ETH : await addressNamed(context, name);
  const at = { blockHash: pin.hash };
  const where = { block: pin.number, holder, asset };

  if (asset === ETH) {
    const amount = await getBalance(connection, ETH, holder, at);
    return { ...where, amount, formatted: formatCoin(connection, amount) };
  }
  const amount = await tokenBalance(context, asset, holder);
  const token = await getToken(connection, asset, at);
  return { ...where, amount, formatted: describeAmount([token], asset, amount) };
}

async function tokenBalance(context: ToolContext, token: Address, holder: Address): Promise<bigint> {
  const data = encodeFunctionData({ abi: erc20Abi, functionName: "balanceOf", args: [holder] });
  const output = await callAtPin(context, token, data).catch((error) => {
    if (error instanceof Mistake) return "0x" as const;
    throw error;
  });
  if (size(output) >= 32) return hexToBigInt(slice(output, 0, 32));
  throw new Mistake("not_a_token", `${token} does not answer balanceOf. Check the token's address.`);
}
