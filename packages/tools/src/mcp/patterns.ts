// A schema's patterns are untrusted, so they run in RE2, which takes linear time.
import { RE2JS } from "re2js";
import { z } from "zod";

/** `size` is in RE2's instructions. Matching costs at most that for each character. */
export type Pattern = { size: number; test(value: string): boolean };

/** A lookahead with no group inside it. */
const LOOKAHEAD = /^\(\?([=!])((?:\\.|\[(?:\\.|[^\]\\])*\]|[^()\\[])*)\)/;
const LITERALS = /\\.|\[(?:\\.|[^\]\\])*\]/g;

/** pydantic's `Decimal` with `max_digits` and `decimal_places`, with N for each count. */
const DECIMAL = String.raw`^(?!^[-+.]*$)[+-]?0*(?:\d{0,N}|(?=[\d.]{1,N}0*$)\d{0,N}\.\d{0,N}0*$)`;

/** Gives `undefined` for a pattern that cannot run in linear time, or is none. */
export function compilePattern(source: string): Pattern | undefined {
  // These two look ahead from the middle, and are known not to backtrack far.
  if (source === z.regexes.duration.source || source.replace(/(?<=,)\d\d?(?=\})/g, "N") === DECIMAL) {
    const vetted = new RegExp(source);
    return { size: source.length, test: (value) => vetted.test(value) };
  }
  try {
    const parts = partsOf(source).map(({ text, must }) => ({ must, program: RE2JS.compile(inRe2(text)) }));
    return {
      size: parts.reduce((size, { program }) => size + program.programSize(), 0),
      test: (value) => parts.every(({ program, must }) => program.test(value) === must),
    };
  } catch {
    return undefined;
  }
}

/** RE2 has no lookahead, but one that follows the opening `^` is a second pattern for the same text. */
function partsOf(source: string): { text: string; must: boolean }[] {
  const [whole, sign, ahead] = (source.startsWith("^") && LOOKAHEAD.exec(source.slice(1))) || [];
  if (!whole || hasAlternatives(source)) return [{ text: source, must: true }];
  return [{ text: `^(?:${ahead})`, must: sign === "=" }, ...partsOf(`^${source.slice(1 + whole.length)}`)];
}

/** Whether it has a `|` outside every group. */
function hasAlternatives(source: string): boolean {
  let depth = 0;
  for (const character of source.replace(LITERALS, "")) {
    if (character === "|" && depth === 0) return true;
    depth += Number(character === "(") - Number(character === ")");
  }
  return false;
}

function inRe2(source: string): string {
  return source.replace(/\\u([0-9a-fA-F]{4})|\\./g, (whole, code) => (code ? `\\x{${code}}` : whole));
}
