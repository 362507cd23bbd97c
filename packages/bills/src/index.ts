export { type BillReading, type Payable, readBill } from "./bill.ts";
export { attachmentHeading, embeddedHeading, notRead, struckOut } from "./marks.ts";
export { type DecimalMark, numbersIn, readNumber, unmistakable } from "./number.ts";
export { readPayee } from "./payee.ts";
