// What committers hold for the approver although the contract would let it run. No lobe has a say in it.
import { ETH, hasAction, paymentOf } from "@quorate/protocol";
import { getToken } from "@quorate/sdk";
import { zeroAddress } from "viem";
import type { ToolContext } from "../tool.ts";
import { flagsOfArguments } from "./arguments.ts";
import { findRepeats } from "./find-repeats.ts";
import { flagsOfCall, type Sight } from "./gains.ts";

/** Precompiles, system contracts and 0x…dEaD lie below this. Nobody has their keys. */
const KEYLESS = 2n ** 16n;

/** Each reason, as a sentence. They depend on the pin alone. */
export async function flagsOf(context: ToolContext, sight: Sight): Promise<string[]> {
  const { account, action, simulation, policy } = sight;
  if (!hasAction(action) || simulation.outcome !== "succeeds") return [];
  const movesValue =
    paymentOf(action) !== undefined || simulation.movements.length > 0 || simulation.unseen.length > 0;
  // The contract holds any other call itself, and says why.
  const isListed =
    !paymentOf(action) &&
    policy.calls.some(({ target, selector }) => target === action.target && action.data.startsWith(selector));
  const [repeats, lost] = await Promise.all([
    findRepeats(context, { movesValue }),
    whereLost(context, sight),
  ]);
  return [
    ...repeats,
    ...(lost ? [`It pays ${lost}, where the payment is likely to be lost.`] : []),
    ...flagsOfArguments(context.definition.calls ?? [], action, { account, payees: policy.payees }),
    ...(isListed ? flagsOfCall(sight) : []),
  ];
}

/** What a payment's payee is, if it is nobody. An owner who names such a payee means it, except for the first two. */
async function whereLost(
  { connection, pin }: ToolContext,
  { action, policy }: Sight,
): Promise<string | undefined> {
  const { payee, asset } = paymentOf(action) ?? {};
  if (!payee) return undefined;
  if (payee === zeroAddress) return "the zero address";
  if (payee === asset) return "the token's own contract";
  if (policy.payees.includes(payee)) return undefined;
  if (BigInt(payee) < KEYLESS) return "an address that nobody has the key to";
  // A contract that takes the native coin has chosen to. It has no say in a token.
  if (asset === ETH) return undefined;
  if (Object.values(connection.deployment.contracts).includes(payee)) return "a Quorate contract";
  const { decimals } = await getToken(connection, payee, { blockHash: pin.hash });
  return decimals === undefined ? undefined : "another token's contract";
}
