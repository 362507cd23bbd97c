// Turns what a lobe says it wants to do into an action. Nothing is rounded or guessed.
import { Action, ETH, schema } from "@quorate/protocol";
import { getPolicy, getToken, type Token } from "@quorate/sdk";
import { quote } from "@quorate/sdk/internal";
import { type Address, encodeFunctionData, erc20Abi, isAddress, parseUnits } from "viem";
import { z } from "zod";
import { parseSignature, toAbiValue } from "../chain-query/abi.ts";
import { Mistake, optional } from "../chain-query/query.ts";
import type { ToolContext } from "../tool.ts";

export const intentFields = {
  to: optional(schema.address, "the payee, or the contract to call"),
  amount: optional(z.string().max(100), 'in whole tokens, as "12.5". For a call, the ETH to send with it'),
  asset: optional(
    z.string().max(100),
    "for a payment: \"ETH\", a budgeted token's symbol, or a token's address",
  ),
  signature: optional(z.string().max(1_000), 'for a call: the function, as "castVote(uint256,uint8)"'),
  args: optional(
    z.array(z.unknown()).max(32),
    "for a call: the arguments, with large numbers as decimal strings",
  ),
};
const Intent = z.object(intentFields);
export type Intent = z.output<typeof Intent>;

const mistake = (message: string): Mistake => new Mistake("invalid_input", message);

/** @param agentId The agent whose account would act. Its budgets say what a symbol means. */
export async function actionOf(context: ToolContext, agentId: number, intent: Intent): Promise<Action> {
  const { to, amount, asset, signature, args = [] } = intent;
  if (to === undefined || to === ETH) throw mistake("The proposal has no payee or contract. Give `to`.");
  if (signature !== undefined) {
    const item = parseSignature("function", signature);
    if (item.inputs.length !== args.length)
      throw mistake(`The function takes ${item.inputs.length} arguments.`);
    if (asset !== undefined && !/^eth$/i.test(asset))
      throw mistake("A call can carry only ETH. Leave `asset` out.");
    const values = item.inputs.map((input, index) => toAbiValue(input, args[index], index));
    const data = encodeFunctionData({ abi: [item], args: values });
    return Action.parse({ target: to, value: baseUnits(amount ?? "0", 18), data });
  }

  if (amount === undefined || asset === undefined)
    throw mistake("A payment needs `amount` and `asset`. Give both.");
  if (/^eth$/i.test(asset) || asset === ETH)
    return Action.parse({ target: to, value: baseUnits(amount, 18) });
  const token = await tokenNamed(context, agentId, asset);
  if (token.decimals === undefined) throw mistake(`${token.asset} does not say how many decimals it has.`);
  const transfer = [to, baseUnits(amount, token.decimals)] as const;
  const data = encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: transfer });
  return Action.parse({ target: token.asset, data });
}

function baseUnits(amount: string, decimals: number): bigint {
  const match = /^\d{1,40}(?:\.(\d+?)0*)?$/.exec(amount.trim());
  if (!match) throw mistake(`The amount ${quote(amount)} is not a plain number. Write it like "1250.5".`);
  const fraction = match[1] === "0" ? "" : (match[1] ?? "");
  if (fraction.length > decimals)
    throw mistake(`The asset has only ${decimals} decimals. Amounts are never rounded.`);
  const units = parseUnits(amount.trim(), decimals);
  if (units >= 2n ** 256n) throw mistake("The amount is too large.");
  return units;
}

/** Anyone can give a token any symbol, so a symbol counts only among the tokens that the owner has named. */
async function tokenNamed(context: ToolContext, agentId: number, name: string): Promise<Token> {
  const { connection, pin, agent, definition } = context;
  const at = { blockHash: pin.hash };
  if (isAddress(name)) return getToken(connection, schema.address.parse(name), at);

  const { budgets } = await getPolicy(connection, agentId, at);
  const limits = agentId === agent.agentId ? (definition.rules?.limits ?? []) : [];
  const named = new Set<Address>(
    [...budgets, ...limits].map(({ asset }) => asset).filter((it) => it !== ETH),
  );
  const tokens = await Promise.all([...named].map((asset) => getToken(connection, asset, at)));
  const [token, rival] = tokens.filter(({ symbol }) => symbol?.toLowerCase() === name.trim().toLowerCase());
  if (token && !rival) return token;
  throw mistake(`${quote(name)} is not the symbol of exactly one budgeted token. Give the token's address.`);
}
