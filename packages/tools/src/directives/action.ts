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

/** Only for the agent's own account, whose owner has set the limits. */
export const allowanceFields = {
  allow: optional(z.string().max(150), 'for a call: what the contract may take during it, as "100 USDC"'),
  tolerancePercent: optional(
    z.union([z.string().max(20), z.number()]),
    "how far balances may move from the simulation, for a swap. The most is 0, unless your situation gives more",
  ),
};
const Intent = z.object({ ...intentFields, ...allowanceFields }).partial();
export type Intent = z.output<typeof Intent>;

const mistake = (message: string): Mistake => new Mistake("invalid_input", message);

/** @param agentId The agent whose account would act. Its budgets say what a symbol means. */
export async function actionOf(context: ToolContext, agentId: number, intent: Intent): Promise<Action> {
  const { connection } = context;
  const { amount, signature, allow, args = [] } = intent;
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
    const allowance = allow !== undefined && (await allowanceOf(context, agentId, allow));
    return Action.parse({ target: to, value: baseUnits(amount ?? "0", coin.decimals), data, ...allowance });
  }

  if (allow !== undefined) throw mistake("A payment needs no allowance. Leave `allow` out.");
  if (amount === undefined || asset === undefined)
    throw mistake("A payment needs `amount` and `asset`. Give both.");
  if (asset === ETH) return Action.parse({ target: to, value: baseUnits(amount, coin.decimals) });
  const transfer = [to, await unitsOf(context, asset, amount)] as const;
  const data = encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: transfer });
  return Action.parse({ target: asset, data });
}

async function unitsOf({ connection, pin }: ToolContext, asset: Address, amount: string): Promise<bigint> {
  const { decimals } = await getToken(connection, asset, { blockHash: pin.hash });
  if (decimals === undefined) throw mistake(`${asset} does not say how many decimals it has.`);
  return baseUnits(amount, decimals);
}

async function allowanceOf(context: ToolContext, agentId: number, allow: string): Promise<Partial<Action>> {
  const [, amount, name] = /^\s*(\S+)\s+(\S+)\s*$/.exec(allow) ?? [];
  if (!amount || !name) throw mistake('`allow` is an amount and a token. Write it like "100 USDC".');
  const allowanceToken = await addressNamed(context, name, agentId);
  if (allowanceToken === ETH) throw mistake("The native coin has no allowances. Send it with `amount`.");
  const allowance = await unitsOf(context, allowanceToken, amount);
  return allowance > 0n ? { allowanceToken, allowance } : {};
}

/** A lobe's tolerance in the hundredths of a percent that a proposal holds. One above the owner's limit is refused. */
export function toleranceOf({ definition }: ToolContext, { tolerancePercent = 0 }: Intent): number {
  const { maxToleranceBps = 0 } = definition;
  const [percent] = /^\d{1,3}(\.\d{1,2}0*)?(?=\s*%?$)/.exec(String(tolerancePercent).trim()) ?? [];
  if (!percent)
    throw mistake('`tolerancePercent` is a number with at most two decimals. Write it like "0.5".');
  const bps = Number(parseUnits(percent, 2));
  if (bps <= maxToleranceBps) return bps;
  throw mistake(`Your owner allows a tolerance of at most ${maxToleranceBps / 100}%. Give no more.`);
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
