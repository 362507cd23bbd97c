import { notRead } from "@quorate/bills";
import { type Document, type Element, XMLSerializer } from "@xmldom/xmldom";
import { strToU8, unzipSync, zipSync } from "fflate";
import mammoth from "mammoth";
import { textOfHtml } from "./html.ts";
import { parseXml } from "./xml.ts";
import { inflated } from "./zip.ts";

const BODY = "word/document.xml";
/** A tenth of a page, in the units of a drawing. A logo is smaller. */
const LARGE_PICTURE = 8e12;

const all = (parent: Document | Element, name: string): Element[] => [
  ...parent.getElementsByTagName(`w:${name}`),
];
const isOn = (flag: Element): boolean => !/^(?:0|false|off)$/.test(flag.getAttribute("w:val") ?? "");

/** A Word document with its tracked changes accepted: its headers, its body and its footers. */
export async function textOfDocx(bytes: Uint8Array): Promise<string> {
  const files = unzipSync(inflated(bytes));
  const styles = files["word/styles.xml"];
  const hiding = (styles ? all(parseXml(styles), "style") : []).filter((style) =>
    all(style, "vanish").some(isOn),
  );
  const open = (path: string): Document =>
    withoutHiddenRuns(
      parseXml(files[path] ?? new Uint8Array()),
      hiding.map((style) => style.getAttribute("w:styleId")),
    );
  // Mammoth reads neither.
  const margin = (kind: string): string[] =>
    Object.keys(files)
      .filter((path) => path.startsWith(`word/${kind}`))
      .flatMap((path) => all(open(path), "p"))
      .map((paragraph) =>
        all(paragraph, "t")
          .map(({ textContent }) => textContent)
          .join(""),
      );

  const body = open(BODY);
  const visible = zipSync(
    { ...files, [BODY]: strToU8(new XMLSerializer().serializeToString(body)) },
    { level: 0 },
  );
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(visible) },
    { includeEmbeddedStyleMap: false, convertImage: mammoth.images.imgElement(async () => ({ src: "" })) },
  );
  const text = textOfHtml(value.replaceAll("\t", " | "));
  return [...new Set(margin("header")), text, ...gapsIn(body), ...new Set(margin("footer"))]
    .filter(Boolean)
    .join("\n");
}

function withoutHiddenRuns(document: Document, hidingStyles: readonly (string | null)[]): Document {
  for (const run of all(document, "r")) {
    const isStyledAway = all(run, "rStyle").some((style) =>
      hidingStyles.includes(style.getAttribute("w:val")),
    );
    if (isStyledAway || all(run, "vanish").some(isOn)) run.parentNode?.removeChild(run);
  }
  // Mammoth knows only the single line.
  for (const twice of all(document, "dstrike").filter(isOn))
    twice.parentNode?.appendChild(document.createElementNS(twice.namespaceURI, "w:strike"));
  return document;
}

function gapsIn(body: Document): string[] {
  const areas = [...body.getElementsByTagName("wp:inline")]
    .flatMap((picture) => [...picture.getElementsByTagName("wp:extent")])
    .map((extent) => Number(extent.getAttribute("cx")) * Number(extent.getAttribute("cy")));
  const hasFill =
    all(body, "shd").length + all(body, "tblStyle").length + all(body, "txbxContent").length > 0;
  const isFaint = (run: Element): boolean =>
    all(run, "sz").some((size) => Number(size.getAttribute("w:val")) <= 4) ||
    (!hasFill && all(run, "color").some((color) => /^f{6}$/i.test(color.getAttribute("w:val") ?? "")));
  return [
    areas.some((area) => area > LARGE_PICTURE) && notRead("A picture", "there is no OCR"),
    all(body, "object").length + all(body, "altChunk").length > 0 &&
      notRead("An object", "it is another file"),
    all(body, "r").some((run) => run.textContent?.trim() && isFaint(run)) &&
      notRead("The look of some text", "it is white or tiny, and may be unseen"),
  ].filter((gap) => gap !== false);
}
