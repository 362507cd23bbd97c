// Where an agent may pay over x402, and what it buys there.
import type { Address } from "viem";
import { z } from "zod";
import { address, text, uint256 } from "../base/primitives.ts";
import { siteOf, WebHost } from "../tools/web.ts";

/** For how long a seller can take a price, once its decision has run. */
export const PURCHASE_SECONDS = 600;

/** How long a seller has to settle and answer. */
export const PAID_CALL_MS = 180_000;

export const Seller = z.strictObject({ host: WebHost, asset: address, maxPrice: uint256 });
export type Seller = z.output<typeof Seller>;

export const Sellers = z
  .array(Seller)
  .min(1)
  .max(32)
  .refine(
    (list) => new Set(list.map(({ host, asset }) => `${host} ${asset}`)).size === list.length,
    "a host is listed twice with one asset",
  );

/** What a proposal buys. Its action holds the rest, and the chain never sees this. */
export const Purchase = z.strictObject({ version: z.literal(1), url: text(1_000) });
export type Purchase = z.output<typeof Purchase>;

/** What a seller asks, and for whom. */
export type Offer = { token: Address; payee: Address; price: bigint };

/** Whether a definition's `purchases` let this be paid for this URL. */
export function mayBuy(
  sellers: readonly Seller[] | undefined,
  url: string,
  { token, price }: Offer,
): boolean {
  const [parsed, inToken] = [URL.parse(url), sellers?.filter(({ asset }) => asset === token)];
  const seller = parsed ? siteOf(inToken, parsed) : undefined;
  return seller !== undefined && price <= seller.maxPrice;
}
