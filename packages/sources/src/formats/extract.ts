import { extname } from "node:path";
import type { Hash } from "viem";

/** `charset` is what a mail declares for an attachment, and `depth` how many mails lie around it. */
export type File = { name: string; bytes: Uint8Array; charset?: string | undefined; depth?: number };

/** `attachments` has the Keccak-256 of each document in a mail, by which it is known again elsewhere. */
export type Extracted = { text: string; attachments: Hash[] };

type Read = (file: File) => Promise<string | Extracted>;

const plain: Read = async ({ bytes, charset }) => (await import("./decode.ts")).decode(bytes, { charset });
const html: Read = async (file) => (await import("./html.ts")).textOfPage(file);
const csv: Read = async (file) => (await import("./sheets.ts")).textOfCsv(file);

/** Each parser is loaded when its first file comes. */
const formats: Record<string, Read> = {
  ".txt": plain,
  ".md": plain,
  ".eml": async (file) => (await import("./mail.ts")).readMail(file, { extract, isServable }),
  ".pdf": async ({ bytes }) => (await import("./pdf.ts")).textOfPdf(bytes),
  ".html": html,
  ".htm": html,
  ".docx": async ({ bytes }) => (await import("./docx.ts")).textOfDocx(bytes),
  ".csv": csv,
  ".tsv": csv,
  ".xlsx": async ({ bytes }) => (await import("./sheets.ts")).textOfXlsx(bytes),
  ".xml": async ({ bytes }) => (await import("./e-invoice.ts")).textOfEInvoice(bytes),
};

/** The extensions of the files that are served. */
export const EXTENSIONS = Object.keys(formats);

const formatOf = (name: string): Read | undefined => formats[extname(name).toLowerCase()];

export function isServable(name: string): boolean {
  return formatOf(name) !== undefined;
}

export function isPlainText(name: string): boolean {
  return formatOf(name) === plain;
}

export async function extract(file: File): Promise<Extracted | undefined> {
  // A parser's error may quote the file, so it goes no further.
  const read = await formatOf(file.name)?.(file).catch(() => undefined);
  if (read === undefined) return undefined;
  const content = typeof read === "string" ? { text: read, attachments: [] } : read;
  const text = content.text.replace(/\r\n?/g, "\n").trim().toWellFormed();
  // A text file may be empty. Anything else with no text holds something that was not read.
  return text.includes("\0") || !(text || isPlainText(file.name)) ? undefined : { ...content, text };
}
