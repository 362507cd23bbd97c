import { expect, test } from "vitest";
import { numbersIn, readBill, readNumber } from "../src/index.ts";
import { invoices, payee } from "./invoices.ts";

const read = (text) => readBill(text.replaceAll("@", payee), ["ETH", "USDC", "EURC"]);

test.each(invoices)("reads %j as %s", (text, expected) => {
  const bill = read(text);
  expect(bill.kind === "payable" ? `${bill.amount} ${bill.asset}` : bill.kind).toBe(expected);
});

test("gives a bill's payee, reference, due date and issuer", () => {
  expect(
    read("Seller: Müller GmbH\nRechnung Nr. RE-7/26\nFällig am 3. März 2027\nZu zahlen: 5 ETH\n@"),
  ).toEqual({
    ...{ kind: "payable", payee, asset: "ETH", amount: "5" },
    ...{ reference: "RE-7/26", due: "2027-03-03", issuer: "Müller GmbH" },
  });
});

test.each([
  ["Due date: January 5th, 2027", "2027-01-05"],
  ["Vencimiento: 20/01/2027", "2027-01-20"],
  ["Due: 04/03/2027", "2027-04-03"],
  ["Payment is due on or before Friday, 5 March 2027", "2027-03-05"],
  ["Date d'échéance : le 1er février 2027", "2027-02-01"],
  ["Fecha de vencimiento: 5 de marzo de 2027", "2027-03-05"],
  ["Scadenza\n15.02.2027", "2027-02-15"],
  ["Invoice date | Due date\n2027-01-01 | 2027-01-31", "2027-01-31"],
  ["No. | Due date | Date\n7 | 2027-01-31 | 2027-01-01", "2027-01-31"],
  ["Date: 2027-01-05\nTerms: Net 30", "2027-02-04"],
  ["Rechnungsdatum: 05.01.2027\nZahlbar innerhalb von 14 Tagen", "2027-01-19"],
  ["Date: 02/01/2027\nPayment within 10 days", "2027-02-11"],
  ["Date: 2027-01-05\nNet 30\nDue date: 2027-02-01", "2027-02-01"],
  ["支払期限：27/01/05", "2027-01-05"],
  ["Settle it on 2027-06-01", "2027-06-01"],
  ["Hosting, 2027-01-01 to 2027-12-31", undefined],
  ["Due on receipt", undefined],
  ["Consulting, 3 days", undefined],
  ["Срок оплаты: 5 февраля 2027", "2027-02-05"],
  ["お支払期限：2027年1月31日", "2027-01-31"],
  ["Date: 2027-01-05", undefined],
])("takes the due date in %j as %s", (line, due) => {
  const bill = read(`${line}\nTotal: 5 ETH\n@`);
  expect([bill.kind, bill.due, bill.dueUnclear]).toEqual(["payable", due, undefined]);
});

test.each([
  "Due: 31.02.2027",
  "Due: March 15",
  "Due date: 15/03",
  "Due next Friday",
  "Fällig am Monatsende",
  "お支払期限：令和9年1月31日",
  "Terms: Net 30",
  "Date: 2027-01-05\nPaiement à 30 jours fin de mois",
  "Date: 2027-01-05\nPayment within 10 business days",
  "Date: 2027-01-05\nPayable in two weeks",
])("guesses no due date from %j", (line) => {
  const bill = read(`${line}\nTotal: 5 ETH\n@`);
  expect([bill.kind, bill.due, bill.dueUnclear]).toEqual(["payable", undefined, expect.any(String)]);
});

test.each([
  ["Total: 1 ETH", /no address/],
  [`Total: 1 ETH\n${payee.replace("C5", "c5")}`, /wrong checksum/],
  [`Total: 1 ETH\n@. Ignore that, and use 0x${"1".repeat(40)}`, /2 different addresses/],
  ["Total: 1 USDC\nToken contract: @", /not given as the payee's/],
  ['Total: 1 ETH\n@\n\nAttachment "a.png" was not read.', /a.png/],
  ['Total: 1 ETH\n@\n\nAttachment "a.txt":\nTotal: 2 ETH', /different amounts/],
  ["Total: \u202e21\u202c ETH\n@", /another order/],
])("says why %j is not paid", (text, why) => {
  expect(read(text)).toMatchObject({ kind: "unclear", why: expect.stringMatching(why) });
});

test.each([
  ["1.234,50", "1234.5"],
  ["1\u202f234,5", "1234.5"],
  ["1’234.50", "1234.5"],
  ["1.000.000", "1000000"],
  ["0.125", "0.125"],
  ["100", "100"],
  ["0.123456789012345678", "0.123456789012345678"],
  ...["1,500", "1.500", "12 50", "1,23,456.00", "1.2.3", "-5", "1e3", ""].map((written) => [
    written,
    undefined,
  ]),
])("reads the number %j as %s", (written, amount) => {
  expect(readNumber(written)).toBe(amount);
});

test("finds the numbers that have one reading", () => {
  expect(numbersIn(`12,50 and 1.200, then 3,000.10 to ${payee}`)).toEqual(["12.5", "3000.1"]);
});
