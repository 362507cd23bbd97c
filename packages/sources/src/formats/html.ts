import { notRead, struckOut } from "@quorate/bills";
import { type CheerioAPI, load } from "cheerio";
import type { AnyNode, Element } from "domhandler";
import juice from "juice";
import { decode } from "./decode.ts";
import type { File } from "./extract.ts";
import { rowOf, seam } from "./layout.ts";
import { isRemoved, isSeen, type Look, lookOf, PLAIN, styleOf } from "./style.ts";

const words = (list: string): Set<string> => new Set(list.split(" "));
const UNSEEN = words("head title script style template datalist desc");
const FOREIGN = words("iframe frame object embed canvas video");
const BLOCKS = words(
  "address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table text tr ul",
);
const MAX_SPAN = 20;

/** The lines so far, the one being written, and how its last run was set. */
type Page = { lines: string[]; line: string; setting: string };

export function textOfPage({ bytes, charset }: File): string {
  return textOfHtml(decode(bytes, { charset, isMarkup: true }));
}

/** The text that a browser would show. No script is run and nothing is fetched. */
export function textOfHtml(html: string): string {
  const $ = load(html, { scriptingEnabled: false });
  juice.juiceDocument($, { inlinePseudoElements: true, resolveCSSVariables: true });
  return linesOf($, $.root().contents().toArray(), PLAIN).join("\n");
}

function linesOf($: CheerioAPI, nodes: readonly AnyNode[], look: Look): string[] {
  const page: Page = { lines: [], line: "", setting: look.setting };
  for (const node of nodes) draw($, page, node, look);
  endLine(page);
  return page.lines;
}

function endLine(page: Page): void {
  const line = page.line.replace(/ {2,}/g, " ").trim();
  if (line) page.lines.push(line);
  page.line = "";
}

function write(page: Page, text: string, look: Look): void {
  if (!isSeen(look)) {
    // Text of no size still parts the words on each side.
    if (!text.trim()) page.line += " ";
    return;
  }
  for (const [index, piece] of (look.keepsLines ? text.split("\n") : [text]).entries()) {
    if (index > 0) endLine(page);
    const run = (look.keepsLines ? piece.replace(/(?<=\S)(?: {2,}|\t+)(?=\S)/g, " | ") : piece).replace(
      /\s+/g,
      " ",
    );
    const between = look.setting === page.setting ? "" : seam(page.line, run, look.isSmall);
    page.line += look.isStruck && run.trim() ? struckOut(run.trim()) : between + run;
    page.setting = look.setting;
  }
}

/** How an element's text looks, or `undefined` if none of it is shown. */
function lookIn($: CheerioAPI, element: Element, outer: Look): (Look & { display: string }) | undefined {
  const { name, attribs } = element;
  const style = styleOf($(element).css());
  if (UNSEEN.has(name) || "hidden" in attribs || isRemoved(style)) return undefined;
  return {
    ...lookOf(outer, name, attribs, style),
    display: style.display ?? (BLOCKS.has(name) ? "block" : "inline"),
  };
}

function draw($: CheerioAPI, page: Page, node: AnyNode, outer: Look): void {
  if (node.nodeType === 3) write(page, node.data, outer);
  const look = "attribs" in node && lookIn($, node, outer);
  if (!look) return;
  const { name, attribs, children } = node;
  const isBlock = !look.display.startsWith("inline") || name === "br";

  if (isBlock) endLine(page);
  if (FOREIGN.has(name)) page.line += notRead(`An <${name}>`, "it is not part of the page's text");
  else if (name === "bdo" || /bidi-override/i.test(attribs.style ?? ""))
    page.line += notRead("Some text", "it is shown reversed");
  else if (name === "img") page.line += imageOf(attribs);
  else if (name === "input")
    write(
      page,
      /^(?:hidden|password|checkbox|radio)$/i.test(attribs.type ?? "") ? "" : ` ${attribs.value ?? ""} `,
      look,
    );
  else if (name === "select")
    write(
      page,
      ` ${$(node).find("option[selected]").text() || $(node).find("option").first().text()} `,
      look,
    );
  else if (name === "tr") page.lines.push(...linesOfRow($, node, look));
  else for (const child of children) draw($, page, child, look);
  if (isBlock) endLine(page);
}

function imageOf({ alt = "", width = "" }: Record<string, string>): string {
  const caption = alt
    .replace(/[\s[\]]+/g, " ")
    .trim()
    .slice(0, 100);
  // A spacer or a tracking pixel.
  if (/^[01](?:px)?$/.test(width)) return "";
  return caption ? ` [Image: ${caption}] ` : " [Image] ";
}

/** Cells stand side by side, line for line. A table that only lays out others gives its cells in turn. */
function linesOfRow($: CheerioAPI, row: Element, outer: Look): string[] {
  const cells = $(row)
    .children("td, th")
    .toArray()
    .flatMap((cell) => {
      const look = lookIn($, cell, outer);
      const spanned = Math.min(Math.max(Number(cell.attribs.colspan) || 1, 1), MAX_SPAN) - 1;
      return look
        ? [linesOf($, cell.children, look), ...Array.from({ length: spanned }, (): string[] => [])]
        : [];
    });
  const height = Math.max(0, ...cells.map((lines) => lines.length));
  const isLayout =
    height > 1 && ($(row).find("table").length > 0 || cells.filter((lines) => lines.length > 0).length === 1);
  if (isLayout) return cells.flat();
  return Array.from({ length: height }, (_, index) => rowOf(cells.map((lines) => lines[index] ?? "")));
}
