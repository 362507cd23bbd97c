import { excerpt, Fault, placed } from "../errors.ts";
import type { Value } from "../values.ts";
import { readCharacter, readNumber, readString } from "./literals.ts";

export type Token = {
  kind: "text" | "{{" | "}}" | "word" | "field" | "variable" | "literal" | "symbol" | "eof";
  text: string;
  at: number;
  /** Whether white space comes just before it, inside an action. */
  spaced: boolean;
  value?: Value;
};

const NAME = String.raw`[\p{L}\p{Nd}_]`;
const TRAILING_SPACE = /(?<![ \t\r\n])[ \t\r\n]+$/;
const OPEN = /\{\{(?:-[ \t\r\n])?/y;
const CLOSE = /\}\}|[ \t\r\n]-\}\}[ \t\r\n]*/y;
/** Leaves the space of a closing trim marker alone. */
const GAP = /(?:[ \t\r\n](?!-\}\}))+/y;
const AFTER_NAME = /[ \t\r\n.,|:()]|\}\}|$/y;

const TOKENS: { kind: Token["kind"]; pattern: RegExp; read?: (text: string) => Value }[] = [
  { kind: "literal", pattern: /"(?:[^"\\\n]|\\[^\n])*"|`[^`]*`/y, read: readString },
  { kind: "literal", pattern: /'(?:[^'\\\n]|\\[^\n])*'/y, read: readCharacter },
  {
    kind: "literal",
    pattern: new RegExp(`(?:[-+\\d]|\\.\\d)(?:[eEpP][-+]|${NAME}|\\.)*`, "uy"),
    read: readNumber,
  },
  { kind: "field", pattern: new RegExp(`\\.${NAME}*`, "uy") },
  { kind: "variable", pattern: new RegExp(`\\$${NAME}*`, "uy") },
  { kind: "word", pattern: new RegExp(`${NAME}+`, "uy") },
  { kind: "symbol", pattern: /:=|[=|(),]/y },
];

/** Splits a template into tokens, with comments dropped and trim markers applied. */
export function lex(source: string): Token[] {
  const tokens: Token[] = [];
  let offset = 0;
  let blamed = 0;

  function peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = offset;
    return pattern.exec(source)?.[0];
  }

  function take(pattern: RegExp): string | undefined {
    const text = peek(pattern);
    offset += text?.length ?? 0;
    return text;
  }

  function stray(): Fault {
    blamed = offset;
    const [character = ""] = source.slice(offset, offset + 2);
    return /["'`]/.test(character) && /[ \t\r\n({|=]/.test(source.charAt(offset - 1))
      ? new Fault(`This quote is never closed. Add the closing ${character}.`)
      : new Fault(`Unexpected ${excerpt(character)}. Remove it, or check the spaces and braces around it.`);
  }

  function nextInAction(spaced: boolean): Token {
    const at = offset;
    blamed = at;
    if (take(CLOSE)) return { kind: "}}", text: "}}", at, spaced };
    for (const { kind, pattern, read } of TOKENS) {
      const text = take(pattern);
      if (text === undefined) continue;
      if (kind !== "literal" && kind !== "symbol" && peek(AFTER_NAME) === undefined) throw stray();
      return { kind, text, at, spaced, value: read?.(text) };
    }
    throw stray();
  }

  function lexAction(at: number): void {
    tokens.push({ kind: "{{", text: "{{", at, spaced: false });
    while (tokens.at(-1)?.kind !== "}}") {
      const spaced = take(GAP) !== undefined;
      blamed = at;
      if (offset === source.length) throw new Fault("This action is never closed. Add }}.");
      tokens.push(nextInAction(spaced));
    }
  }

  function skipComment(at: number): void {
    blamed = at;
    const end = source.indexOf("*/", offset + 2);
    offset = end + 2;
    if (end < 0 || !take(CLOSE)) throw new Fault("This comment is not closed. End it with */}} or */ -}}.");
  }

  function lexAll(): Token[] {
    while (offset < source.length) {
      const start = offset;
      const found = source.indexOf("{{", start);
      const end = found < 0 ? source.length : found;
      offset = end;
      const trims = take(OPEN)?.includes("-");
      const text = trims ? source.slice(start, end).replace(TRAILING_SPACE, "") : source.slice(start, end);
      if (text) tokens.push({ kind: "text", text, at: start, spaced: false });
      if (found < 0) break;
      if (source.startsWith("/*", offset)) skipComment(found);
      else lexAction(found);
    }
    return tokens;
  }

  return placed(source, () => blamed, lexAll);
}
