export { type BillReading, type Payable, readBill } from "./bill.ts";
export { attachmentHeading, embeddedHeading, notRead, struckOut } from "./marks.ts";
export { type DecimalMark, numbersIn, readNumber, unmistakable } from "./number.ts";
export { readPayee } from "./payee.ts";
export type { Asset } from "./table/asset.ts";
export type { Cell, Refusal } from "./table/cell.ts";
export { readPayments, type TableFault, type TableOptions, type TableReading } from "./table/payments.ts";
export type { TablePayment } from "./table/row.ts";
