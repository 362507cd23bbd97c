import { fileURLToPath } from "node:url";
import { embeddedHeading, notRead, struckOut } from "@quorate/bills";
import { getDocumentProxy } from "unpdf";
import { textOfEInvoice } from "./e-invoice.ts";
import { seam } from "./layout.ts";
import { type Box, boxOf, multiply, type Paint, type PdfPage, paintOf } from "./pdf-paint.ts";

const MAX_PAGES = 200;
/** The share of a page above which a picture is no logo. */
const LARGE_PICTURE = 0.1;
const MIN_FONT_SIZE = 2;
const HIDDEN_FLAGS = 0x02 | 0x20;
/** Annotations that change what a page says, in a way that has no text. */
const MARKINGS = ["Stamp", "StrikeOut", "Ink", "Redact", "FileAttachment"];

/** Text on one baseline, which is `bottom`. */
type Run = Box & { text: string };

const sizeOf = ({ top, bottom }: Box): number => bottom - top;

/** Each page in reading order, with what is filled in on it, and then any e-invoice that is embedded. */
export async function textOfPdf(bytes: Uint8Array): Promise<string> {
  const document = await getDocumentProxy(new Uint8Array(bytes), {
    // At any higher verbosity the parser prints warnings that quote the document.
    verbosity: 0,
    // Chinese, Japanese and Korean in a font that is not embedded need these tables.
    cMapUrl: fileURLToPath(new URL("cmaps/", import.meta.resolve("pdfjs-dist/package.json"))),
  });
  try {
    if (document.numPages > MAX_PAGES) throw new Error("The PDF has too many pages.");
    const pages = [];
    for (let number = 1; number <= document.numPages; number++)
      pages.push(await readPage(await document.getPage(number)));
    if (pages.every(({ lines }) => lines.length === 0)) return "";

    const sections = pages.map(({ lines, gaps }) => [...lines, ...gaps].join("\n"));
    for (const [id, { filename }] of (await document.getAttachments()) ?? [])
      sections.push(textOfEmbedded(filename, await document.getAttachmentContent(id)));
    return sections.filter(Boolean).join("\n\n");
  } finally {
    await document.loadingTask.destroy();
  }
}

function textOfEmbedded(name: string, content: Uint8Array | null): string {
  try {
    return `${embeddedHeading(name)}\n${textOfEInvoice(content ?? new Uint8Array())}`;
  } catch {
    return notRead(`The embedded file ${JSON.stringify(name)}`, "it is no Factur-X or UBL invoice");
  }
}

async function readPage(page: PdfPage): Promise<{ lines: string[]; gaps: string[] }> {
  const { transform: view, width, height } = page.getViewport({ scale: 1 });
  const paint = await paintOf(page, view);
  const annotations = (await page.getAnnotations()).filter(
    ({ annotationFlags }) => !(annotationFlags & HIDDEN_FLAGS),
  );
  const runs = [...(await runsOf(page, view)), ...annotations.flatMap((it) => runsOfAnnotation(it, view))];

  const isBare = (box: Box): boolean =>
    (box.right - box.left) * sizeOf(box) > LARGE_PICTURE * width * height &&
    // A letterhead has the page's text on it. A scan has at most a page number or a stamp.
    runs.filter((run) => overlapOf(run, box) > 0 && run.top > box.top && run.bottom < box.bottom).length < 3;
  const isCrossed = runs.some((run) => /\d/.test(run.text) && strikeOf(run, paint) === "partly");
  const part = `Part of page ${page.pageNumber}`;
  const gaps = [
    runs.length === 0 &&
      (paint.pictures.length > 0 || paint.hasShapes) &&
      notRead(`Page ${page.pageNumber}`, "it is a scan or a drawing"),
    runs.length > 0 && paint.pictures.some(isBare) && notRead(part, "it is a picture"),
    paint.hasLostText && notRead(part, "its font cannot be decoded"),
    paint.hasUnseenText &&
      notRead(part, "some of the text above is invisible, and may differ from what is shown"),
    isCrossed && notRead(part, "some of the text above is struck out"),
    annotations.some(({ subtype }) => MARKINGS.includes(subtype)) &&
      notRead(part, "it is a stamp or a marking"),
  ];
  const marked = runs.map((run) =>
    strikeOf(run, paint) === "wholly" ? { ...run, text: struckOut(run.text) } : run,
  );
  return { lines: linesOf(marked), gaps: gaps.filter((gap) => gap !== false) };
}

async function runsOf(page: PdfPage, view: number[]): Promise<Run[]> {
  const { items } = await page.getTextContent();
  return items.flatMap((item) => {
    if (!("str" in item) || !item.str.trim()) return [];
    const [, , c = 0, d = 0, left = 0, bottom = 0] = multiply(view, item.transform);
    const size = Math.hypot(c, d);
    // Symbol fonts put their bullets in a private range. Any other such code is a glyph with no known letter.
    const text = item.str
      .replace(/[\uf020-\uf0ff]/g, (code) => (code >= "\uf030" && code <= "\uf039" ? "\ufffd" : "•"))
      .replace(/[\p{Cc}\p{Co}]/gu, "\ufffd");
    return size < MIN_FONT_SIZE ? [] : [{ text, left, right: left + item.width, top: bottom - size, bottom }];
  });
}

type Annotation = {
  subtype: string;
  fieldType?: string;
  fieldValue?: string | string[];
  contentsObj?: { str: string };
  rect: number[];
};

/** A form field's value or a note, on the line of the label beside it. */
function runsOfAnnotation(
  { subtype, fieldType = "", fieldValue, contentsObj, rect }: Annotation,
  view: number[],
): Run[] {
  const value = ["Tx", "Ch"].includes(fieldType)
    ? fieldValue
    : ["FreeText", "Text"].includes(subtype) && contentsObj?.str;
  const text = [value || []].flat().join(", ").replace(/\s+/g, " ").trim();
  return text ? [{ ...boxOf(rect, view), text: ` ${text} ` }] : [];
}

function overlapOf(a: Box, b: Box): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

/** A line through the middle of the letters. One that runs far past them belongs to a table. */
function strikeOf(run: Run, { rules }: Paint): "wholly" | "partly" | undefined {
  const size = sizeOf(run);
  const through = rules.filter(({ top }) => top < run.bottom - 0.15 * size && top > run.bottom - 0.55 * size);
  const covered = Math.max(
    0,
    ...through
      .filter((rule) => rule.right - rule.left < run.right - run.left + 4 * size)
      .map((rule) => overlapOf(rule, run)),
  );
  if (covered < size / 3) return undefined;
  return covered > run.right - run.left - size / 3 ? "wholly" : "partly";
}

/** Top to bottom and left to right, whatever order they were drawn in. A wide gap parts two cells. */
function linesOf(runs: readonly Run[]): string[] {
  const lines: Run[][] = [];
  for (const run of runs.toSorted((a, b) => a.top + a.bottom - b.top - b.bottom)) {
    const line = lines.at(-1) ?? [];
    const isLevel = (other: Run): boolean =>
      Math.min(run.bottom, other.bottom) - Math.max(run.top, other.top) >
      Math.min(sizeOf(run), sizeOf(other)) / 2;
    if (line.length > 0 && line.every(isLevel)) line.push(run);
    else lines.push([run]);
  }
  return lines.map((line) =>
    line
      .sort((a, b) => a.left - b.left)
      .reduce((text, run, index) => text + between(text, line[index - 1], run) + run.text, "")
      .replace(/ {2,}/g, " ")
      .trim(),
  );
}

function between(text: string, last: Run | undefined, run: Run): string {
  if (!last) return "";
  const gap = (run.left - last.right) / sizeOf(last);
  const isSmall = sizeOf(run) < 0.85 * sizeOf(last) || run.bottom < last.bottom - 0.2 * sizeOf(last);
  if (gap > 0.6 || gap < -0.5) return " | ";
  const joint = isSmall || sizeOf(last) < 0.85 * sizeOf(run) ? seam(text, run.text, isSmall) : "";
  return joint || (gap > 0.15 ? " " : "");
}
