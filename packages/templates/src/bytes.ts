/** Go's string: any bytes, usually UTF-8. Each is one code unit here, so `length`, `slice` and `<` are Go's. */
export type Bytes = string;

const TAIL = "[\\x80-\\xbf]";
const SEQUENCE = [
  `[\\xc2-\\xdf]${TAIL}`,
  `(?:\\xe0[\\xa0-\\xbf]|[\\xe1-\\xec\\xee\\xef]${TAIL}|\\xed[\\x80-\\x9f])${TAIL}`,
  `(?:\\xf0[\\x90-\\xbf]|[\\xf1-\\xf3]${TAIL}|\\xf4[\\x80-\\x8f])${TAIL}{2}`,
].join("|");

/** Matches each rune that is not ASCII. As in Go, a byte that begins no valid sequence is a rune by itself. */
export const WIDE_RUNE = new RegExp(`${SEQUENCE}|[\\x80-\\xff]`, "g");
const RUNE = new RegExp(`${SEQUENCE}|[^]`, "y");

export function toBytes(text: string): Bytes {
  return text.replace(/\P{ASCII}{1,1000}/gu, (run) => String.fromCharCode(...new TextEncoder().encode(run)));
}

export function isStrayByte(rune: Bytes): boolean {
  return rune.length === 1 && rune >= "\x80";
}

export function decodeRune(rune: Bytes): string {
  if (rune.length === 1) return isStrayByte(rune) ? "\ufffd" : rune;
  let code = rune.charCodeAt(0) & (0x7f >> rune.length);
  for (let i = 1; i < rune.length; i++) code = (code << 6) | (rune.charCodeAt(i) & 0x3f);
  return String.fromCodePoint(code);
}

export function fromBytes(bytes: Bytes): string {
  return bytes.replace(WIDE_RUNE, decodeRune);
}

/** The rune that starts at `offset`, or nothing at the end. */
export function runeAt(bytes: Bytes, offset: number): Bytes {
  RUNE.lastIndex = offset;
  return RUNE.exec(bytes)?.[0] ?? "";
}

/** The first `most` runes, and how many there turned out to be. */
export function takeRunes(bytes: Bytes, most: number): { taken: Bytes; count: number } {
  let end = 0;
  let count = 0;
  for (; count < most && end < bytes.length; count++)
    end += bytes.charCodeAt(end) < 0x80 ? 1 : runeAt(bytes, end).length;
  return { taken: bytes.slice(0, end), count };
}

/** The character with this code point, if Unicode has room for one. */
export function characterOf(code: number): string | undefined {
  const isValid = code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isValid ? String.fromCodePoint(code) : undefined;
}
