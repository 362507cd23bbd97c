import { type Bytes, decodeRune, fromBytes, isStrayByte, takeRunes, WIDE_RUNE } from "../bytes.ts";
import { pad, type Spec } from "./spec.ts";

const UNQUOTABLE = new RegExp(`${WIDE_RUNE.source}|[^ -~]|["'\\\\]`, "g");

export function isPrintable(character: string): boolean {
  return /[\p{L}\p{M}\p{N}\p{P}\p{S} ]/u.test(character);
}

function hex(code: number, length: number): string {
  return code.toString(16).padStart(length, "0");
}

/** Go's quoting, which leaves no line break, control or invisible mark as it was. */
export function quote(bytes: Bytes, mark: '"' | "'", asciiOnly = false): Bytes {
  const body = bytes.replace(UNQUOTABLE, (rune) => {
    if (rune === mark || rune === "\\") return `\\${rune}`;
    if (isStrayByte(rune)) return `\\x${hex(rune.charCodeAt(0), 2)}`;
    const character = decodeRune(rune);
    const code = character.codePointAt(0) ?? 0;
    if (isPrintable(character) && (code < 0x80 || !asciiOnly)) return rune;
    if (code < 0x80) return `\\${"abtnvfr"[code - 7] ?? `x${hex(code, 2)}`}`;
    return code < 0x10000 ? `\\u${hex(code, 4)}` : `\\U${hex(code, 8)}`;
  });
  return mark + body + mark;
}

function canBackquote(bytes: Bytes): boolean {
  if (bytes.match(WIDE_RUNE)?.some(isStrayByte)) return false;
  return !/[^\t -~\x80-\uffff]|[`\ufeff]/.test(fromBytes(bytes));
}

function formatHex(bytes: Bytes, { precision, sharp, space }: Spec): string {
  const prefix = sharp ? "0x" : "";
  const pairs = Array.from(bytes.slice(0, precision), (byte) => hex(byte.charCodeAt(0), 2));
  return pairs.length === 0 ? "" : prefix + pairs.join(space ? ` ${prefix}` : "");
}

/** Gives `undefined` for a verb that text does not take. */
export function formatText(bytes: Bytes, verb: string, spec: Spec): Bytes | undefined {
  if (verb === "x") return pad(formatHex(bytes, spec), spec);
  if (verb === "X") return pad(formatHex(bytes, spec).toUpperCase(), spec);
  const shown = spec.precision === undefined ? bytes : takeRunes(bytes, spec.precision).taken;
  if (verb === "q" || (verb === "v" && spec.goSyntax))
    return pad(spec.sharp && canBackquote(shown) ? `\`${shown}\`` : quote(shown, '"', spec.plus), spec);
  return verb === "s" || verb === "v" ? pad(shown, spec) : undefined;
}
