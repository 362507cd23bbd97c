// A purchase in words, from its bytes.
import type { PurchaseOrder } from "../chain/purchases.ts";
import { UNLISTED, type Wording } from "./action.ts";
import { type Asset, findAsset, formatAmount } from "./amounts.ts";
import { describeDuration } from "./period.ts";

export function describePurchase(
  { token, payee, price, caller, lifetime }: PurchaseOrder,
  assets: readonly Asset[],
): Wording {
  const asset = findAsset(assets, token);
  return {
    verb: "pay",
    title: `Buy an answer for ${formatAmount(price, asset)}`,
    parties: [
      { label: "Seller", address: payee },
      { label: asset.isListed ? `Token (${asset.name})` : "Token", address: token },
      { label: "Node that asks for it", address: caller },
    ],
    cautions: [
      `The seller can take the price for ${describeDuration(lifetime)}, even if it gives no answer. What it does not take returns to the wallet.`,
      ...(asset.isListed ? [] : [UNLISTED]),
    ],
  };
}
