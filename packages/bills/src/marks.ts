// What a source writes in a message's text that was not in the file. A sender who forges one gains nothing
// that plain words would not give them.

/** Stands where something could not be read. No bill is taken from a text that holds one. */
export function notRead(what: string, why: string): string {
  return `[${what} was not read: ${why}.]`;
}

/** The first thing that a text says was not read. Older servers name an attachment with no brackets. */
export function firstUnread(text: string): string | undefined {
  const [, marked, older] =
    /\[([^\n]{1,300}? was not read: [^\]\n]{1,200})\.\]|^(Attachment .* was not read)\.$/m.exec(text) ?? [];
  return marked ?? older;
}

export function struckOut(text: string): string {
  return ` ~~${text}~~ `;
}

export function withoutStruckOut(text: string): string {
  return text.replace(/~~[^~\n]+~~/g, " ");
}

export function attachmentHeading(name: string): string {
  return `Attachment ${JSON.stringify(name)}:`;
}

/** Comes before an e-invoice inside a PDF, which must say what the pages before it say. */
export function embeddedHeading(name: string): string {
  return `Embedded e-invoice ${JSON.stringify(name)}:`;
}

export type Part = { text: string; isEmbedded: boolean };

/** A message's own text and each document in it, without their headings. */
export function partsOf(text: string): Part[] {
  return text.split(/^(?=(?:Attachment|Embedded e-invoice) ".*":$)/m).map((part) => ({
    text: part.replace(/^(?:Attachment|Embedded e-invoice) ".*":(?:\n|$)/, ""),
    isEmbedded: part.startsWith("Embedded e-invoice"),
  }));
}
