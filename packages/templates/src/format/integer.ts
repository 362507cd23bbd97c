import { type Bytes, characterOf, toBytes } from "../bytes.ts";
import { pad, type Spec, signOf } from "./spec.ts";
import { isPrintable, quote } from "./text.ts";

const BASES = new Map(Object.entries({ v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 }));

function formatDigits(value: bigint, verb: string, base: number, spec: Spec): string {
  if (spec.precision === 0 && value === 0n) return "";
  const sign = signOf(value < 0n, spec);
  const fillsWidth = spec.zero && !spec.minus;
  const least = spec.precision ?? (fillsWidth ? (spec.width ?? 0) - sign.length : 0);
  let digits = (value < 0n ? -value : value).toString(base).padStart(least, "0");
  if (spec.sharp && base === 8) digits = digits.replace(/^0?/, "0");
  if (spec.sharp && (base === 2 || base === 16)) digits = (base === 2 ? "0b" : "0x") + digits;
  return sign + (verb === "O" ? "0o" : "") + (verb === "X" ? digits.toUpperCase() : digits);
}

function formatCodePoint(value: bigint, { precision = 0, sharp }: Spec): Bytes {
  const digits = BigInt.asUintN(64, value).toString(16).toUpperCase();
  const character = characterOf(Number(value));
  const shown = sharp && character && isPrintable(character) ? ` '${toBytes(character)}'` : "";
  return `U+${digits.padStart(Math.max(precision, 4), "0")}${shown}`;
}

/** Gives `undefined` for a verb that an integer does not take. */
export function formatInteger(value: bigint, verb: string, spec: Spec): Bytes | undefined {
  const base = BASES.get(verb);
  if (base) return pad(formatDigits(value, verb, base, spec), { ...spec, zero: false });
  if (verb === "U") return pad(formatCodePoint(value, spec), { ...spec, zero: false });
  const rune = toBytes(characterOf(Number(value)) ?? "\ufffd");
  if (verb === "q") return pad(quote(rune, "'", spec.plus), spec);
  return verb === "c" ? pad(rune, spec) : undefined;
}
