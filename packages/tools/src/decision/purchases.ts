// What the rules on a simulation need to know of a purchase.
import { Action, type Movement, mayBuy, type Simulation } from "@quorate/protocol";
import type { PurchaseOrder } from "@quorate/sdk";
import { type Address, encodeFunctionData, erc20Abi } from "viem";
import type { ToolContext } from "../tool.ts";

/** The movement of the price to its purse. */
export function priceIn(
  movements: readonly Movement[],
  account: Address,
  order: PurchaseOrder,
): Movement | undefined {
  return movements.find(
    ({ from, asset, amount }) => from === account && asset === order.token && amount === order.price,
  );
}

/** A purchase as the plain payment that it amounts to, since its purse can pay only the seller. */
export function asIfPaid<Seen extends Simulation>(
  simulation: Seen,
  account: Address,
  order: PurchaseOrder,
): { action: Action; simulation: Seen } {
  const { token, payee, price } = order;
  const data = encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: [payee, price] });
  const toPurse = priceIn(simulation.movements, account, order);
  const movements = simulation.movements.map((it) => (it === toPurse ? { ...it, to: payee } : it));
  return { action: Action.parse({ target: token, data }), simulation: { ...simulation, movements } };
}

/** The chain knows nothing of hosts and their prices, so a call that did not come by way of `buy` waits. */
export function flagsOfPurchase(
  { connection, definition, request }: ToolContext,
  action: Action,
  order: PurchaseOrder | undefined,
): string[] {
  if (action.target !== connection.deployment.contracts.Purchases) return [];
  const url = request.proposal?.purchase?.url;
  return order && url && mayBuy(definition.purchases, url, order)
    ? []
    : [
        "It calls the contract for purchases, and is no purchase from a listed host within its price, so no node will fetch anything for it.",
      ];
}
