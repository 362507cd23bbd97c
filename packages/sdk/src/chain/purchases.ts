import { purchasesAbi } from "@quorate/contracts";
import { type Action, type Offer, sameJson } from "@quorate/protocol";
import {
  type Address,
  decodeFunctionData,
  encodeFunctionData,
  getAbiItem,
  type Hash,
  type Hex,
  toFunctionSelector,
} from "viem";
import type { Connection } from "../connection.ts";
import { type Deployed, nameOf, purchasesOf } from "./contracts.ts";
import { type At, read } from "./rpc.ts";
import { build, type Transaction } from "./transactions.ts";

export type PurchaseId = { agentId: number; nonce: Hash };

/** What a purchase pays, and to whom. `caller` is the member that makes the paid call, and `lifetime` is in seconds. */
export type PurchaseOrder = PurchaseId & Offer & { caller: Address; lifetime: number };

const statuses = [undefined, "open", "lapsed", "refunded", "taken"] as const;

/**
 * Where a purchase stands. A `lapsed` one can no longer be taken, and waits for its refund. `purse` holds the price
 * until it is taken or refunded.
 */
export type PurchaseState = {
  status: NonNullable<(typeof statuses)[number]>;
  purse: Address;
  caller: Address;
  validBefore: number;
};

/** The call that a policy lists so that its agent can buy. */
export function purchaseCall(connection: Deployed): { target: Address; selector: Hex } {
  const { address, abi } = purchasesOf(connection);
  return { target: address, selector: toFunctionSelector(getAbiItem({ abi, name: "buy" })) };
}

export function purchaseAction(connection: Deployed, { agentId, ...order }: PurchaseOrder): Action {
  const { address, abi } = purchasesOf(connection);
  const data = encodeFunctionData({ abi, functionName: "buy", args: [BigInt(agentId), order] });
  return { target: address, value: 0n, data, allowanceToken: order.token, allowance: order.price };
}

/**
 * The purchase that an action makes, if the action is exactly that.
 *
 * @example
 * for (const { action } of await listDecisions(connection, agentId)) {
 *   const order = purchaseOf(connection, action);
 *   if (order) console.log(order.nonce, (await getPurchase(connection, order))?.status);
 * }
 */
export function purchaseOf(connection: Deployed, action: Action): PurchaseOrder | undefined {
  if (action.target !== connection.deployment.contracts.Purchases) return undefined;
  try {
    const { functionName, args } = decodeFunctionData({ abi: purchasesAbi, data: action.data });
    const order = functionName === "buy" ? { agentId: Number(args[0]), ...args[1] } : undefined;
    return order && sameJson(purchaseAction(connection, order), action) ? order : undefined;
  } catch {
    return undefined;
  }
}

/**
 * What has become of a purchase, or `undefined` if its decision has not run.
 *
 * @example
 * declare const order: PurchaseOrder;
 *
 * const isPaid = (await getPurchase(connection, order))?.status === "taken";
 */
export async function getPurchase(
  connection: Connection,
  { agentId, nonce }: PurchaseId,
  at?: At,
): Promise<PurchaseState | undefined> {
  const view = {
    ...purchasesOf(connection),
    functionName: "getPurchase",
    args: [BigInt(agentId), nonce],
  } as const;
  const { status, ...rest } = await read(connection, view, at);
  return status === 0 ? undefined : { status: nameOf(statuses, status) as PurchaseState["status"], ...rest };
}

/**
 * Returns a lapsed purchase's price to the agent's account. Anyone may send it, and relayers do by themselves.
 *
 * @example
 * declare const order: PurchaseOrder;
 *
 * await sendTransaction(connection, account, refundTransaction(connection, order));
 */
export function refundTransaction(connection: Deployed, { agentId, nonce }: PurchaseId): Transaction {
  return build(`refund a purchase of agent ${agentId}`, purchasesOf(connection), "refund", [
    BigInt(agentId),
    nonce,
  ]);
}
