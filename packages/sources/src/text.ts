import { isUtf8 } from "node:buffer";
import { extname } from "node:path";
import { MAX_BILL_FILES } from "@quorate/protocol";
import type { Address, Attachment } from "postal-mime";
import { type Hash, keccak256 } from "viem";
import { textOfPdf } from "./pdf.ts";

const MAX_ATTACHMENTS = 10;

type Extract = (bytes: Uint8Array) => string | Promise<string>;

const documents = new Map<string, Extract>([
  [".txt", decode],
  [".md", decode],
  [".pdf", textOfPdf],
]);
const formats = new Map<string, Extract>([...documents, [".eml", textOfMail]]);

const extensionOf = (name: string): string => extname(name).toLowerCase();

/** Whether a file of this name is in a format that can be served. */
export function isServable(name: string): boolean {
  return formats.has(extensionOf(name));
}

/** The words in a file, or `undefined` if it is damaged, locked or has none. */
export function textOf(name: string, bytes: Uint8Array): Promise<string | undefined> {
  return attempt(formats.get(extensionOf(name)), bytes);
}

/** The Keccak-256 of each document attached to a mail that can be read, by which it is known again in another mail or alone. */
export async function attachmentsOf(name: string, bytes: Uint8Array): Promise<Hash[]> {
  if (extensionOf(name) !== ".eml") return [];
  const { default: PostalMime } = await import("postal-mime");
  const { attachments } = await PostalMime.parse(bytes);
  return attachments
    .filter((attachment) => documents.has(formatOf(attachment)))
    .slice(0, MAX_BILL_FILES - 1)
    .map(({ content }) => keccak256(new Uint8Array(content as ArrayBuffer)));
}

async function attempt(extract: Extract | undefined, bytes: Uint8Array): Promise<string | undefined> {
  try {
    const text = (await extract?.(bytes))?.replace(/\r\n?/g, "\n").trim().toWellFormed();
    // A text file may be empty. Anything else with no text holds something that was not read.
    return text || (extract === decode ? text : undefined);
  } catch {
    // The parser's error may quote the file, so it goes no further.
    return undefined;
  }
}

/** Notepad's encodings: UTF-16 by its mark, else UTF-8, else Windows-1252. */
function decode(bytes: Uint8Array): string {
  const mark = Buffer.from(bytes.subarray(0, 2)).toString("hex");
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[mark] ?? (isUtf8(bytes) ? "utf-8" : "windows-1252");
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0")) throw new Error("The file is not text.");
  return text;
}

/** A mail as its reader sees it: who, when, what about, the body, and then each attachment. */
async function textOfMail(bytes: Uint8Array): Promise<string> {
  const { default: PostalMime } = await import("postal-mime");
  const mail = await PostalMime.parse(bytes);
  const headers = Object.entries({
    From: mail.from && describeAddress(mail.from),
    To: mail.to?.map(describeAddress).join(", "),
    Date: mail.date,
    Subject: mail.subject,
  }).flatMap(([name, value]) => (value ? [`${name}: ${value.replace(/\s+/g, " ")}`] : []));

  const sections = [headers.join("\n"), mail.text?.trim() || (await textOfHtml(mail.html ?? ""))];
  const attachments = mail.attachments.filter(({ related }) => !related);
  for (const [index, attachment] of attachments.entries()) {
    const text = index < MAX_ATTACHMENTS ? await textOfAttachment(attachment) : undefined;
    const title = `Attachment ${JSON.stringify(attachment.filename ?? "")}`;
    sections.push(text === undefined ? `${title} was not read.` : `${title}:\n${text}`);
  }
  return sections.filter(Boolean).join("\n\n");
}

function describeAddress({ name, address }: Address): string {
  return name && address ? `${name} <${address}>` : (address ?? name);
}

async function textOfHtml(html: string): Promise<string> {
  const { convert } = await import("html-to-text");
  return convert(html, {
    wordwrap: false,
    selectors: [
      { selector: "img", format: "skip" },
      // Cells would otherwise run together, and "2" beside "50" would read as 250.
      ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " " } })),
      { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    ],
  });
}

function formatOf({ filename, mimeType }: Attachment): string {
  return mimeType === "application/pdf" ? ".pdf" : extensionOf(filename ?? "");
}

function textOfAttachment(attachment: Attachment): Promise<string | undefined> {
  return attempt(documents.get(formatOf(attachment)), new Uint8Array(attachment.content as ArrayBuffer));
}
