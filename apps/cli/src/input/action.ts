import { parseCoinAmount, resolveSum } from "@quorate/forms/asset";
import { payment } from "@quorate/forms/funds";
import { resolvePayeeOf } from "@quorate/forms/payee";
import type { Home, OpenAgent } from "@quorate/home/open";
import { parseAmount } from "@quorate/home/parse/amount";
import { quote } from "@quorate/home/parse/typed";
import { Action, ETH, invalidInput, noAction, parse } from "@quorate/protocol";
import { parseHex, resolveCall } from "./call.ts";

export type ActionOptions = Partial<
  Record<"send" | "to" | "target" | "value" | "data" | "call" | "allow" | "text", string>
>;

/** The action that `propose`'s options describe. `args` are the words after the agent's name. */
export async function resolveAction(
  opened: OpenAgent,
  options: ActionOptions,
  args: readonly string[],
): Promise<Action> {
  const { home } = opened;
  const { send, to, target, value, data, call, allow } = options;
  const isPayment = (send ?? to) !== undefined;
  const isCall = (target ?? value ?? data ?? call) !== undefined;
  if (allow !== undefined && (data ?? call) === undefined)
    throw invalidInput(
      "--allow lets a contract take tokens during a call. Add --target and --call, or leave it out.",
    );
  if (isPayment && isCall)
    throw invalidInput("A proposal is a payment or a call. Use --send and --to, or --target, not both.");
  if (args[0] !== undefined && call === undefined) {
    throw invalidInput(
      `${quote(args[0])} belongs to no option. Put a value with spaces in quotes, like --send "0.5 ETH".`,
    );
  }

  if (isPayment) {
    if (send === undefined || to === undefined)
      throw invalidInput('A payment needs an amount and a payee. Give --send "0.5 ETH" --to ADDRESS.');
    return payment(await resolveSum(home, send), await resolvePayeeOf(opened, to));
  }
  if (!isCall) {
    if (options.text) return noAction;
    throw invalidInput(
      "The proposal is empty. Give --send and --to, or --target, or --text for a verdict alone.",
    );
  }
  if (target === undefined) throw invalidInput("A call needs a contract. Name it with --target.");
  if (data !== undefined && call !== undefined)
    throw invalidInput("--data and --call both give the call's data. Use one.");
  const action = {
    target: await resolvePayeeOf(opened, target),
    value: parseCoinAmount(home.connection, value ?? "0"),
    data: call === undefined ? parseHex(data ?? "0x") : await resolveCall(home.connection, call, args),
    ...(allow !== undefined && (await resolveAllowance(home, allow))),
  };
  return parse(Action, action, "action");
}

async function resolveAllowance(
  home: Home,
  typed: string,
): Promise<Pick<Action, "allowance" | "allowanceToken">> {
  const { asset, amount } = await resolveSum(home, typed);
  if (asset.address === ETH) throw invalidInput(`${asset.symbol} has no allowances. Send it with --value.`);
  return { allowanceToken: asset.address, allowance: amount };
}

/** A percentage, in the hundredths that a proposal signs. */
export function parseTolerance(typed = "0"): number {
  const bps = parseAmount(typed.replace(/%\s*$/, ""), { symbol: "a percentage", decimals: 2 });
  if (bps > 10_000n) throw invalidInput("--tolerance is above 100%. Give a percentage from 0 to 100.");
  return Number(bps);
}
