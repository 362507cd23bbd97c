// Turns what a lobe says it wants to do into an action. Nothing is rounded or guessed.

import { Action, ETH, findPayee } from "@quorate/protocol";
import { getToken } from "@quorate/sdk";
import { coinOf, quote } from "@quorate/sdk/internal";
import { type Address, encodeFunctionData, erc20Abi, parseUnits } from "viem";
import { z } from "zod";
import { parseSignature, toAbiValue } from "../chain-query/abi.ts";
import { addressNamed } from "../chain-query/assets.ts";
import { Mistake, optional } from "../chain-query/query.ts";
import type { ToolContext } from "../tool.ts";

export const intentFields = {
  to: optional(
    z.string().max(100),
    "the payee, as an address or a name in your address book; or the contract to call, which may also be a token's symbol",
  ),
  amount: optional(
    z.string().max(100),
    'in whole tokens, as "12.5". For a call, the native coin to send with it',
  ),
  asset: optional(
    z.string().max(100),
    "for a payment: the symbol of the native coin or a budgeted token, or a token's address",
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
  const { connection, pin } = context;
  const { amount, signature, args = [] } = intent;
  const resolve = async (name: string | undefined) =>
    name === undefined ? name : addressNamed(context, name, agentId);
  const coin = coinOf(connection);
  const to = await targetOf(context, agentId, intent);
  if (to === undefined || to === ETH) throw mistake("The proposal has no payee or contract. Give `to`.");
  const asset = await resolve(intent.asset);
  if (signature !== undefined) {
    const item = parseSignature("function", signature);
    if (item.inputs.length !== args.length)
      throw mistake(`The function takes ${item.inputs.length} arguments.`);
    if (asset !== undefined && asset !== ETH)
      throw mistake(`A call can carry only ${coin.symbol}. Leave \`asset\` out.`);
    const values = item.inputs.map((input, index) => toAbiValue(input, args[index], index));
    const data = encodeFunctionData({ abi: [item], args: values });
    return Action.parse({ target: to, value: baseUnits(amount ?? "0", coin.decimals), data });
  }

  if (amount === undefined || asset === undefined)
    throw mistake("A payment needs `amount` and `asset`. Give both.");
  if (asset === ETH) return Action.parse({ target: to, value: baseUnits(amount, coin.decimals) });
  const token = await getToken(connection, asset, { blockHash: pin.hash });
  if (token.decimals === undefined) throw mistake(`${token.asset} does not say how many decimals it has.`);
  const transfer = [to, baseUnits(amount, token.decimals)] as const;
  const data = encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: transfer });
  return Action.parse({ target: token.asset, data });
}

/** An error lists no names, since whoever asked sees it and may not be one of the book's readers. */
async function targetOf(
  context: ToolContext,
  agentId: number,
  { to, signature }: Intent,
): Promise<Address | undefined> {
  if (to === undefined) return undefined;
  if (/^\s*0x/i.test(to)) return addressNamed(context, to, agentId);
  const entry = findPayee(await context.readAddressBook?.(), to);
  if (entry) return entry.address;
  if (signature !== undefined) return addressNamed(context, to, agentId);
  // It is not tried as a symbol: a payment to a token's own contract is lost.
  throw mistake(`The payee ${quote(to)} is no address, and no name in the address book. Give one.`);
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
