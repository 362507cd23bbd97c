import { attachmentHeading, notRead } from "@quorate/bills";
import PostalMime, { type Address, type Attachment, type Email } from "postal-mime";
import { type Hash, keccak256 } from "viem";
import type { Extracted, File } from "./extract.ts";

const MAX_ATTACHMENTS = 10;
const MAX_FORWARDS = 3;
/** A logo or a signature in the body. A larger picture could be the bill. */
const MAX_DECORATION_BYTES = 100_000;

const extensions = new Map([
  ["application/pdf", ".pdf"],
  ["message/rfc822", ".eml"],
  ["text/plain", ".txt"],
  ["text/html", ".html"],
  ["text/csv", ".csv"],
  ["text/xml", ".xml"],
  ["application/xml", ".xml"],
]);
const SIGNATURE = /^application\/(?:x-)?(?:pkcs7|pgp)-signature$/;

type Part = { contentType: { parsed: { params: { charset?: string } } } };
type Attached = Attachment & { charset?: string | undefined };
type Parser = { attachments: Attached[]; collectAttachment(part: Part, ...rest: unknown[]): void };
type Formats = { extract(file: File): Promise<Extracted | undefined>; isServable(name: string): boolean };

/** A mail as its reader sees it: who, when, what about, the body, and then each attachment. */
export async function readMail(
  { bytes, depth = 0 }: File,
  { extract, isServable }: Formats,
): Promise<Extracted> {
  if (depth > MAX_FORWARDS) throw new Error("The mail is forwarded too many times.");
  const mail = await parse(bytes);
  const sections = [headersOf(mail), await bodyOf(mail)];
  const attachments: Hash[] = [];

  for (const [index, attachment] of mail.attachments.filter(isContent).entries()) {
    const file = { ...fileOf(attachment, isServable), depth: depth + 1 };
    const isWithin = index < MAX_ATTACHMENTS;
    const content = isWithin ? await extract(file) : undefined;
    const heading = attachmentHeading(attachment.filename ?? file.name);
    const why = !isWithin
      ? `only ${MAX_ATTACHMENTS} are`
      : isServable(file.name)
        ? "it is damaged, locked or has no text"
        : "its format is not supported";
    sections.push(content ? `${heading}\n${content.text}` : notRead(heading.slice(0, -1), why));
    if (isWithin && isServable(file.name))
      attachments.push(keccak256(file.bytes), ...(content?.attachments ?? []));
  }
  return { text: sections.filter(Boolean).join("\n\n"), attachments };
}

function parse(bytes: Uint8Array): Promise<Email> {
  const parser = new PostalMime({ forceRfc822Attachments: true });
  // The parser drops the charset that an attachment declares, and has no option to keep it. So its version is pinned.
  const inner = parser as unknown as Parser;
  const collect = inner.collectAttachment.bind(parser);
  inner.collectAttachment = (part, ...rest) => {
    collect(part, ...rest);
    Object.assign(inner.attachments.at(-1) ?? {}, { charset: part.contentType.parsed.params.charset });
  };
  // Each part has its own charset, so the file is not decoded as a whole. An editor's byte order mark is no header.
  return parser.parse(bytes.subarray(Buffer.from("\ufeff").equals(bytes.subarray(0, 3)) ? 3 : 0));
}

function headersOf({ from, replyTo, to, date, subject }: Email): string {
  const describe = ({ name, address }: Address): string =>
    name && address ? `${name} <${address}>` : (address ?? name);
  const repliesElsewhere = replyTo?.some(
    ({ address }) => address?.toLowerCase() !== from?.address?.toLowerCase(),
  );
  return Object.entries({
    From: from && describe(from),
    "Reply-To": repliesElsewhere && `${replyTo?.map(describe).join(", ")} (not the sender's address)`,
    To: to?.map(describe).join(", "),
    Date: date,
    Subject: subject,
  })
    .flatMap(([name, value]) => (value ? [`${name}: ${value.replace(/\s+/g, " ")}`] : []))
    .join("\n");
}

/** A mail program shows the HTML where there is any, whatever the plain part says. */
async function bodyOf({ html, text = "" }: Email): Promise<string> {
  return html?.trim() ? (await import("./html.ts")).textOfHtml(html) : text.trim();
}

function isContent({ mimeType, related, content }: Attachment): boolean {
  const isDecoration =
    related && mimeType.startsWith("image/") && (content as ArrayBuffer).byteLength <= MAX_DECORATION_BYTES;
  return !isDecoration && !SIGNATURE.test(mimeType);
}

/** Mail programs often send a document as `application/octet-stream`, so a known extension comes first. */
function fileOf({ filename, mimeType, content, charset }: Attached, isServable: Formats["isServable"]): File {
  const isNamed = filename && isServable(filename) && mimeType !== "application/pdf";
  const name = isNamed ? filename : `${filename ?? "unnamed"}${extensions.get(mimeType) ?? ""}`;
  return { name, bytes: new Uint8Array(content as ArrayBuffer), charset };
}
