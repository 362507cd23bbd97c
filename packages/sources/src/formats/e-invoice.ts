// The XML of EN 16931 invoices, in both syntaxes: UBL (Peppol, XRechnung) and CII (Factur-X, ZUGFeRD 2).
import { notRead, unmistakable } from "@quorate/bills";
import type { Element } from "@xmldom/xmldom";
import { rowOf } from "./layout.ts";
import { parseXml } from "./xml.ts";

const TRADE = "SupplyChainTradeTransaction";
const SETTLEMENT = `${TRADE}/ApplicableHeaderTradeSettlement`;
const SUMS = `${SETTLEMENT}/SpecifiedTradeSettlementHeaderMonetarySummation`;

/** Where each syntax keeps each term, by local names from the root. */
const ubl = {
  type: "InvoiceTypeCode",
  number: "ID",
  issued: "IssueDate",
  due: "DueDate|PaymentMeans/PaymentDueDate",
  seller:
    "AccountingSupplierParty/Party/PartyLegalEntity/RegistrationName|AccountingSupplierParty/Party/PartyName/Name",
  buyer:
    "AccountingCustomerParty/Party/PartyLegalEntity/RegistrationName|AccountingCustomerParty/Party/PartyName/Name",
  currency: "DocumentCurrencyCode",
  notes: "Note|PaymentTerms/Note|PaymentMeans/InstructionNote",
  lines: "InvoiceLine|CreditNoteLine",
  item: "Item/Name",
  quantity: "InvoicedQuantity|CreditedQuantity",
  price: "LineExtensionAmount",
  net: "LegalMonetaryTotal/TaxExclusiveAmount",
  tax: "TaxTotal/TaxAmount",
  gross: "LegalMonetaryTotal/TaxInclusiveAmount",
  prepaid: "LegalMonetaryTotal/PrepaidAmount",
  rounding: "LegalMonetaryTotal/PayableRoundingAmount",
  payable: "LegalMonetaryTotal/PayableAmount",
  means: "PaymentMeans/PaymentMeansCode",
  accounts: "PaymentMeans/PayeeFinancialAccount/ID",
  files: "AdditionalDocumentReference/Attachment/EmbeddedDocumentBinaryObject",
};

const cii: typeof ubl = {
  type: "ExchangedDocument/TypeCode",
  number: "ExchangedDocument/ID",
  issued: "ExchangedDocument/IssueDateTime/DateTimeString",
  due: `${SETTLEMENT}/SpecifiedTradePaymentTerms/DueDateDateTime/DateTimeString`,
  seller: `${TRADE}/ApplicableHeaderTradeAgreement/SellerTradeParty/Name`,
  buyer: `${TRADE}/ApplicableHeaderTradeAgreement/BuyerTradeParty/Name`,
  currency: `${SETTLEMENT}/InvoiceCurrencyCode`,
  notes: `ExchangedDocument/IncludedNote/Content|${SETTLEMENT}/SpecifiedTradePaymentTerms/Description|${SETTLEMENT}/SpecifiedTradeSettlementPaymentMeans/Information`,
  lines: `${TRADE}/IncludedSupplyChainTradeLineItem`,
  item: "SpecifiedTradeProduct/Name",
  quantity: "SpecifiedLineTradeDelivery/BilledQuantity",
  price: "SpecifiedLineTradeSettlement/SpecifiedTradeSettlementLineMonetarySummation/LineTotalAmount",
  net: `${SUMS}/TaxBasisTotalAmount`,
  tax: `${SUMS}/TaxTotalAmount`,
  gross: `${SUMS}/GrandTotalAmount`,
  prepaid: `${SUMS}/TotalPrepaidAmount`,
  rounding: `${SUMS}/RoundingAmount`,
  payable: `${SUMS}/DuePayableAmount`,
  means: `${SETTLEMENT}/SpecifiedTradeSettlementPaymentMeans/TypeCode`,
  accounts: ["IBANID", "ProprietaryID"]
    .map(
      (id) => `${SETTLEMENT}/SpecifiedTradeSettlementPaymentMeans/PayeePartyCreditorFinancialAccount/${id}`,
    )
    .join("|"),
  files: `${TRADE}/ApplicableHeaderTradeAgreement/AdditionalReferencedDocument/AttachmentBinaryObject`,
};

const syntaxes = new Map([
  ["Invoice", ubl],
  ["CreditNote", ubl],
  ["CrossIndustryInvoice", cii],
]);

/** Codes of UNTDID 1001, and of 4461. */
const CREDIT_NOTES = ["81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "532"];
const PRO_FORMA = "325";
const DIRECT_DEBITS = ["49", "59"];

function select(root: Element, paths: string): Element[] {
  const step = (parents: Element[], name: string): Element[] =>
    parents.flatMap((parent) =>
      [...parent.childNodes].filter((child): child is Element => child.localName === name),
    );
  return paths.split("|").flatMap((path) => path.split("/").reduce(step, [root]));
}

const textIn = (element: Element | undefined): string =>
  element?.textContent?.replace(/\s+/g, " ").trim() ?? "";

/** An e-invoice as a viewer lays it out. It throws for any other XML. */
export function textOfEInvoice(bytes: Uint8Array): string {
  const root = parseXml(bytes).documentElement;
  const paths = syntaxes.get(root?.localName ?? "");
  if (!root || !paths || select(root, paths.number).length === 0) throw new Error("The XML is no e-invoice.");

  const each = (path: string): string[] => select(root, path).map(textIn);
  const first = (path: string, parent = root): string => textIn(select(parent, path)[0]);
  const date = (path: string): string => first(path).replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  const sums = (path: string, parent = root): string[] =>
    select(parent, path).map(
      (sum) => `${unmistakable(textIn(sum))} ${sum.getAttribute("currencyID") || first(paths.currency)}`,
    );
  const labelled = (label: string, ...values: string[]): string[] =>
    values.filter(Boolean).map((value) => `${label}: ${value}`);

  const type = first(paths.type);
  const isCredit = root.localName === "CreditNote" || CREDIT_NOTES.includes(type);
  return [
    `${isCredit ? "Credit note" : type === PRO_FORMA ? "Pro forma invoice" : "Invoice"} no. ${first(paths.number)}`,
    ...labelled("Seller", first(paths.seller)),
    ...labelled("Buyer", first(paths.buyer)),
    ...labelled("Date", date(paths.issued)),
    ...labelled("Due date", date(paths.due)),
    ...select(root, paths.lines).map((line) =>
      rowOf([first(paths.item, line), first(paths.quantity, line), ...sums(paths.price, line)]),
    ),
    ...labelled("Subtotal", ...sums(paths.net)),
    ...labelled("Tax", ...sums(paths.tax)),
    ...labelled("Total with tax", ...sums(paths.gross)),
    ...labelled("Prepaid", ...sums(paths.prepaid)),
    ...labelled("Rounding", ...sums(paths.rounding)),
    ...labelled("Amount due", ...sums(paths.payable)),
    ...labelled("Pay to", ...each(paths.accounts)),
    ...(each(paths.means).some((code) => DIRECT_DEBITS.includes(code))
      ? ["It is collected by direct debit."]
      : []),
    ...labelled("Note", ...each(paths.notes)),
    ...select(root, paths.files).map((file) =>
      notRead(JSON.stringify(file.getAttribute("filename") ?? ""), "it is a file inside the XML"),
    ),
  ].join("\n");
}
