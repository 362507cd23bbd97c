import { DOMParser, type Document, onWarningStopParsing } from "@xmldom/xmldom";
import { decode } from "./decode.ts";

/** Parses well-formed XML. No format here has a DOCTYPE, and without one there is no entity to expand or fetch. */
export function parseXml(bytes: Uint8Array): Document {
  const xml = decode(bytes, { isMarkup: true });
  if (xml.includes("<!DOCTYPE")) throw new Error("The XML has a DOCTYPE.");
  return new DOMParser({ onError: onWarningStopParsing }).parseFromString(xml.trimStart(), "text/xml");
}
