import { groupBy } from "@quorate/protocol";
import { type BookedPayment, getToken } from "@quorate/sdk";
import { type Asset, assetOf, formatAmount, readEach, totalOf } from "@quorate/sdk/internal";
import papa from "papaparse";
import { type Address, formatUnits } from "viem";
import type { Scope } from "./scope.ts";

/** A payment, and what its asset is called. */
export type Entry = { payment: BookedPayment; asset: Asset };

export const isoOf = (time: number): string => new Date(time * 1_000).toISOString();

export async function withAssets(
  { connection, config }: Scope,
  payments: readonly BookedPayment[],
): Promise<Entry[]> {
  const tokens = await readEach([...new Set(payments.map(({ asset }) => asset))], (it) =>
    getToken(connection, it),
  );
  const assets = new Map<Address, Asset>(tokens.map((token) => [token.asset, assetOf(token, config.tokens)]));
  return payments.map((payment) => ({ payment, asset: assets.get(payment.asset) as Asset }));
}

/** What they come to in each asset: "2 ETH and 180.50 USDC". */
export function totalsOf(entries: readonly { payment: { amount: bigint }; asset: Asset }[]): string {
  const totals = [...groupBy(entries, ({ asset }) => asset)].map(([asset, own]) =>
    formatAmount(totalOf(own.map(({ payment }) => payment)), asset),
  );
  return totals.join(" and ") || "nothing";
}

/** Where a formula could begin. A spreadsheet that splits on semicolons or tabs also begins a cell after each. */
const FORMULA = /(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

export function paymentsCsv(entries: readonly Entry[]): string {
  const asText = (text: string | null): string => text?.replace(FORMULA, "$1'") ?? "";
  const header = "time,payee,payeeName,asset,amount,reference,approver,txHash,token,payer,kind,isEstimate";
  const rows = entries.map(({ payment, asset }) => [
    isoOf(payment.time),
    payment.payee,
    asText(payment.payeeName),
    asText(asset.decimals === undefined ? `base units of ${asset.name}` : asset.name),
    formatUnits(payment.amount, asset.decimals ?? 0),
    asText(payment.reference),
    payment.approver,
    payment.txHash,
    payment.asset,
    payment.payer,
    payment.kind,
    payment.isEstimate,
  ]);
  const text = `${papa.unparse([header.split(","), ...rows])}\r\n`;
  // Excel reads UTF-8 only after a byte order mark, which some importers take for part of the first heading.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}
