import { type Entry, isoOf, totalsOf } from "@quorate/forms/books";
import { formatAmount } from "@quorate/sdk/internal";
import { table } from "./table.ts";
import { count } from "./terminal.ts";

export function paymentJson({ payment, asset }: Entry): object {
  return { ...payment, time: isoOf(payment.time), symbol: asset.name, decimals: asset.decimals ?? null };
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
  return `Total: ${totalsOf(entries)} in ${count(entries.length, "payment")}`;
}
