import { DATE } from "./dates.ts";
import { fold, INVOICE, ISSUER, SENDER } from "./vocabulary.ts";

const NUMBER_SIGN = String.raw`(?:number|nummer|numero|num|no|nr|n\.? ?[o°]?|id|номер|号码|號碼|编号|番号|#)`;
const TOKEN = String.raw`(?=[a-z/_.-]{0,12}\d)(?!0x)[a-z\d]{1,24}(?:[-/_.][a-z\d]{1,24}){0,5}`;
const LABEL = String.raw`(?:(?:${INVOICE}[ -]?(?:${NUMBER_SIGN}|:)|factuurnummer|rechnungsnummer|rechnungsnr|numero de factur[ae])[ \t:#.]{0,6}|${INVOICE} ?)`;
const NO_NUMBER = String.raw`${DATE}|\d+[.,]\d+(?![\w/-])`;

/** An invoice's number with its label, in folded text. The number is the first group. */
export const REFERENCE = String.raw`(?:${LABEL}(?!${NO_NUMBER})|\b(?=inv[-/_]?\d))(${TOKEN})(?![a-z\d]|,\d)`;

const references = new RegExp(REFERENCE, "dgu");

/** The different invoice numbers in a text, each as it is first spelt. */
export function referencesIn(text: string): string[] {
  const found = [...fold(text).matchAll(references)].flatMap(({ indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    const isAmount = /^\d+(?: [A-Z]{3,5}\b(?! \d)|[ ']\d{3}\b)/.test(text.slice(start, end + 9));
    return isAmount ? [] : [text.slice(start, end).replace(/\.(?:pdf|xml|docx|xlsx|txt)$/i, "")];
  });
  const same = Map.groupBy(found, (it) =>
    it
      .toLowerCase()
      .replace(/[^a-z\d]/g, "")
      .replace(/^(?:inv|0)+(?=.)/, ""),
  );
  return [...same.values()].flatMap((spellings) => spellings.slice(0, 1));
}

const namings = [ISSUER, SENDER].map(
  (label) => new RegExp(String.raw`^${label} ?[:\t]\s{0,3}([^\t\n<]+)`, "dgmu"),
);

/** Whom a text names as its issuer, or else its sender: in a forwarded mail, the first one. It is not verified. */
export function issuerIn(text: string): string | undefined {
  const place = namings.map((naming) => [...fold(text).matchAll(naming)].at(-1)?.indices?.[1]).find(Boolean);
  return (
    place &&
    text
      .slice(...place)
      .trim()
      .slice(0, 100)
      .toWellFormed()
  );
}

/** The text, with each cell of a row under headings written as `heading: cell`. */
export function withColumnsLabelled(text: string): string {
  const rows = text.split("\n").map((line) => line.split("\t"));
  const lines = rows.map((cells, index) => {
    const above = rows[index - 1] ?? [];
    const isUnderHeadings = cells.length > 2 && above.length === cells.length && !/[\d:]/.test(above.join());
    const labelled = isUnderHeadings ? cells.map((cell, column) => `${above[column]}: ${cell}`) : [];
    return [cells.join("\t"), ...labelled].join("\n");
  });
  return lines.join("\n");
}
