// The few pieces of Markdown that the pages are made of.

const NOTICE = "<!-- Generated from the source by `npm run reference`. Do not edit. -->";

const longestRun = (text: string): number =>
  Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));

/** Inline code, whatever backticks it holds. */
export function code(text: string): string {
  const fence = "`".repeat(longestRun(text) + 1);
  const pad = /^`|`$/.test(text) ? " " : "";
  return `${fence}${pad}${text}${pad}${fence}`;
}

export function codeBlock(language: string, text: string): string {
  const fence = "`".repeat(Math.max(3, longestRun(text) + 1));
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** Words from the source, in which only `code` is markup. */
export function escapeText(text: string): string {
  return text.replace(/(`+).*?\1|[\\<*[]|(?<!\w)_/gs, (found, fence) => (fence ? found : `\\${found}`));
}

/** A table of cells in Markdown. A column with nothing in it is left out, and so is a table with no rows. */
export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return "";
  const columns = [...head.keys()].filter((column) => rows.some((row) => row[column]));
  const cell = (text = ""): string => text.replace(/\s*\n\s*/g, " ").replaceAll("|", "\\|");
  const line = (row: readonly string[]): string => `| ${columns.map((it) => cell(row[it])).join(" | ")} |`;
  return [head, head.map(() => "---"), ...rows].map(line).join("\n");
}

/** The fragment that GitHub gives a heading. */
export function anchor(heading: string): string {
  return `#${heading
    .toLowerCase()
    .replace(/[^\w\- ]/g, "")
    .replaceAll(" ", "-")}`;
}

/** Blocks with a blank line between them. Empty ones are left out. */
export function blocks(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function page(title: string, ...parts: (string | false | undefined)[]): string {
  return `${blocks(`# ${title}`, NOTICE, ...parts)}\n`;
}
