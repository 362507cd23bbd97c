import papa from "papaparse";
import { formatUnits } from "viem";
import { type Entry, isoOf } from "./books.ts";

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
