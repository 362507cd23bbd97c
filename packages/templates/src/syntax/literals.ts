import { type Bytes, characterOf, toBytes } from "../bytes.ts";
import { excerpt, Fault } from "../errors.ts";

const DECIMAL = String.raw`\d(?:_?\d)*`;
const HEX = String.raw`[\da-f](?:_?[\da-f])*`;
const INTEGER = new RegExp(
  `^(?:0x_?${HEX}|0b(?:_?[01])+|0o(?:_?[0-7])+|0(?:_?[0-7])*|(?!0)${DECIMAL})$`,
  "i",
);
const FLOAT = new RegExp(
  `^(?=.*[.e])(?:${DECIMAL}(?:\\.(?:${DECIMAL})?)?|\\.${DECIMAL})(?:e[+-]?${DECIMAL})?$`,
  "i",
);
const HEX_FLOAT = new RegExp(`^0x(?:_?${HEX}(?:\\.(?:${HEX})?)?|\\.${HEX})p[+-]?${DECIMAL}$`, "i");

const ESCAPE = /\\(?:x[\da-fA-F]{2}|[0-3][0-7]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)|[^\\]+/gsu;
const NAMED = new Map(Object.entries({ a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, "\\": 92 }));

function readHexFloat(digits: string): number {
  const [mantissa = "", exponent] = digits.split(/p/i);
  const power = Number(exponent) - 4 * (mantissa.split(".")[1]?.length ?? 0);
  const whole = Number(mantissa.replace(".", ""));
  // In two halves, since the power alone may be out of range when the product is not.
  return whole && whole * 2 ** Math.floor(power / 2) * 2 ** Math.ceil(power / 2);
}

export function readNumber(text: string): bigint | number {
  const unsigned = text.replace(/^[+-]/, "");
  const digits = unsigned.replaceAll("_", "");
  const sign = text.startsWith("-") ? -1 : 1;
  if (INTEGER.test(unsigned)) {
    const value = BigInt(sign) * BigInt(digits.replace(/^0(?=\d)/, "0o"));
    // Go takes a signed hex integer for a float if one of its digits is an E.
    if (BigInt.asIntN(64, value) === value) return /^[+-].*e/i.test(text) ? Number(value) : value;
  } else if (FLOAT.test(unsigned) || HEX_FLOAT.test(unsigned)) {
    const value = sign * (/^0x/i.test(digits) ? readHexFloat(digits) : Number(digits));
    if (Number.isFinite(value)) return value;
  } else {
    throw new Fault(`${excerpt(text)} is not a supported number. Write an integer or a float.`);
  }
  throw new Fault(`${excerpt(text)} does not fit in 64 bits. Write it as text, in quotes.`);
}

/** What an escape stands for. `\x` and octal give one byte, where `\u` gives a character. */
function readEscape(sequence: string, quote: string): { code: number; bytes: Bytes } {
  const [, letter = "", ...digits] = sequence;
  let code = letter === quote ? quote.charCodeAt(0) : NAMED.get(letter);
  if (digits.length > 0)
    code = /\d/.test(letter) ? Number(`0o${sequence.slice(1)}`) : Number(`0x${sequence.slice(2)}`);
  const character = code === undefined ? undefined : characterOf(code);
  if (code === undefined || character === undefined)
    throw new Fault(`${excerpt(sequence)} is not a valid escape sequence. For a backslash, write two.`);
  return { code, bytes: /u/i.test(letter) ? toBytes(character) : character };
}

export function readString(text: string): Bytes {
  const body = text.slice(1, -1);
  if (text.startsWith("`")) return toBytes(body.replaceAll("\r", ""));
  return body.replace(ESCAPE, (piece) =>
    piece.startsWith("\\") ? readEscape(piece, '"').bytes : toBytes(piece),
  );
}

export function readCharacter(text: string): bigint {
  const [piece = "", ...others] = text.slice(1, -1).match(ESCAPE) ?? [];
  const isEscape = piece.startsWith("\\");
  if (others.length > 0 || !(isEscape || [...piece].length === 1))
    throw new Fault(`${excerpt(text)} is not one character. Put text in double quotes.`);
  return BigInt(isEscape ? readEscape(piece, "'").code : (piece.codePointAt(0) ?? 0));
}
