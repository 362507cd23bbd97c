import type { BookedPayment } from "@quorate/sdk";
import { type Asset, formatAmount, totalOf } from "@quorate/sdk/internal";
import papa from "papaparse";
import { formatUnits } from "viem";
import { table } from "./table.ts";
import { count } from "./terminal.ts";

/** A payment, and what the home calls its asset. */
export type Entry = { payment: BookedPayment; asset: Asset };

const isoOf = (time: number): string => new Date(time * 1_000).toISOString();

export function paymentJson({ payment, asset }: Entry): object {
  return { ...payment, time: isoOf(payment.time), symbol: asset.name, decimals: asset.decimals ?? null };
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

export function describePayments(entries: readonly Entry[]): string[] {
  const rows = entries.map(({ payment, asset }) => [
    isoOf(payment.time),
    `${payment.isEstimate ? "about " : ""}${formatAmount(payment.amount, asset)}`,
    payment.payeeName ? `${payment.payeeName}, ${payment.payee}` : payment.payee,
    payment.reference ?? "",
    payment.approver ?? "",
    payment.txHash,
  ]);
  return table([["TIME", "AMOUNT", "PAYEE", "REFERENCE", "APPROVER", "TRANSACTION"], ...rows]);
}

export function describeTotals(entries: readonly Entry[]): string {
  const totals = [...Map.groupBy(entries, ({ asset }) => asset)].map(([asset, own]) =>
    formatAmount(totalOf(own.map(({ payment }) => payment)), asset),
  );
  return `Total: ${totals.join(" and ") || "nothing"} in ${count(entries.length, "payment")}`;
}
