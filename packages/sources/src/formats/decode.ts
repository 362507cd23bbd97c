import { isUtf8 } from "node:buffer";
import { decodeBuffer } from "encoding-sniffer";

/** `charset` is what a mail declares for the file. Markup may declare its own. */
type Declared = { charset?: string | undefined; isMarkup?: boolean };

/** Decodes by the byte order mark, else as declared, else as Notepad and Excel save: UTF-8 or Windows-1252. */
export function decode(bytes: Uint8Array, { charset, isMarkup }: Declared = {}): string {
  return decodeBuffer(Buffer.from(bytes), {
    transportLayerEncodingLabel: charset,
    defaultEncoding: isUtf8(bytes) ? "utf-8" : "windows-1252",
    maxBytes: isMarkup ? 1024 : 3,
  });
}
