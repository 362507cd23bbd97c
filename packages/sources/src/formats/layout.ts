// How what is side by side on a page is written in a line of text.

export function rowOf(cells: readonly string[]): string {
  return cells.some(Boolean) ? cells.join(" | ").trim() : "";
}

/**
 * What goes between two runs that touch and are set differently, so that their digits never make one number:
 * a decimal point before small or raised cents, and otherwise a caret, as before a footnote's mark.
 */
export function seam(before: string, run: string, isSmall: boolean): string {
  const [number] = /(?<![\w.,])\d[\d.,]*$/.exec(before.slice(-50)) ?? [];
  if (!number || !/^\d/.test(run)) return "";
  if (/[.,]$/.test(number)) return "";
  const isCents = isSmall && /^\d\d(?![\d.,])/.test(run) && !/[.,]\d\d?$/.test(number);
  return isCents ? (number.includes(".") ? "," : ".") : "^";
}
