import { pad, type Spec, signOf } from "./spec.ts";

// JavaScript's own formatting rounds a tie up and stops at 100 places. Go rounds it to even and goes on.

/** The number 0.`digits` × 10^`point`, with no trailing zeros. Zero has no digits. */
type Decimal = { digits: string; point: number };

/** The integers for which `value` is `mantissa` × 2^`exponent`. */
function decompose(value: number): { mantissa: bigint; exponent: number } {
  const [bits = 0n] = new BigUint64Array(Float64Array.of(value).buffer);
  const biased = Number(bits >> 52n);
  const mantissa = BigInt.asUintN(52, bits) | (biased ? 1n << 52n : 0n);
  return { mantissa, exponent: Math.max(biased, 1) - 1075 };
}

function divideToEven(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  return 2n * (dividend % divisor) + (quotient & 1n) > divisor ? quotient + 1n : quotient;
}

function toDecimal(digits: string, places: number): Decimal {
  if (digits === "0") return { digits: "", point: 1 };
  return { digits: digits.replace(/(?<!0)0+$/, ""), point: digits.length - places };
}

function shortest(value: number): Decimal {
  const [mantissa = "", exponent] = value.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  return toDecimal(digits, digits.length - 1 - Number(exponent));
}

/** Rounds to `places` after the point, which may be negative. */
function roundToPlaces(value: number, places: number): Decimal {
  const { mantissa, exponent } = decompose(value);
  const scale = (twos: number, tens: number): bigint =>
    (10n ** BigInt(Math.max(tens, 0))) << BigInt(Math.max(twos, 0));
  return toDecimal(`${divideToEven(mantissa * scale(exponent, places), scale(-exponent, -places))}`, places);
}

function roundToDigits(value: number, count: number): Decimal {
  const { point } = shortest(value);
  // The shortest form of a value just under a power of ten can be that power, which is a digit too long.
  const finer = roundToPlaces(value, count - point + 1);
  return finer.point < point ? finer : roundToPlaces(value, count - point);
}

function signed(exponent: number, length: number): string {
  return (exponent < 0 ? "-" : "+") + `${Math.abs(exponent)}`.padStart(length, "0");
}

function withPoint(digits: string, places: number): string {
  const all = digits.padStart(places + 1, "0");
  return places > 0 ? `${all.slice(0, -places)}.${all.slice(-places)}` : all;
}

function scientific({ digits, point }: Decimal, places: number): string {
  return `${withPoint(digits.padEnd(places + 1, "0"), places)}e${signed(point - 1, 2)}`;
}

function fixed({ digits, point }: Decimal, places: number): string {
  return withPoint(digits.padEnd(point + places, "0"), places);
}

function general(value: number, precision: number | undefined): string {
  const count = precision === 0 ? 1 : precision;
  const decimal = count === undefined ? shortest(value) : roundToDigits(value, count);
  const { digits, point } = decimal;
  return point < -3 || point > (count ?? 6)
    ? scientific(decimal, digits.length - 1)
    : fixed(decimal, Math.max(digits.length - point, 0));
}

function hexadecimal(value: number, precision: number | undefined): string {
  const { mantissa, exponent } = decompose(value);
  const places = precision ?? 13;
  const top = mantissa.toString(2).length - 1;
  const rounded = divideToEven(mantissa << BigInt(4 * places), 1n << BigInt(top));
  const carry = rounded >> BigInt(4 * places + 1);
  const text = withPoint((rounded >> carry).toString(16), places);
  const power = value === 0 ? 0 : exponent + top + Number(carry);
  return `0x${precision === undefined ? text.replace(/\.?0{0,13}$/, "") : text}p${signed(power, 2)}`;
}

/** The `#` flag: always a point, and zeros until there are `significant` digits. */
function keepZeros(text: string, significant: number): string {
  const end = text.search(text.startsWith("0x") ? /p/ : /e|$/);
  const head = text.slice(0, end);
  const present = head === "0" ? 1 : head.replace(".", "").replace(/^0+/, "").length;
  const zeros = "0".repeat(Math.max(significant - present, 0));
  return head + (head.includes(".") ? "" : ".") + zeros + text.slice(end);
}

function formatMagnitude(value: number, verb: string, { precision, sharp }: Spec): string {
  if (verb === "b") {
    const { mantissa, exponent } = decompose(value);
    return `${mantissa}p${signed(exponent, 1)}`;
  }
  const places = precision ?? 6;
  let text: string;
  if ("eE".includes(verb)) text = scientific(roundToDigits(value, places + 1), places);
  else if ("fF".includes(verb)) text = fixed(roundToPlaces(value, places), places);
  else text = "xX".includes(verb) ? hexadecimal(value, precision) : general(value, precision);
  if (sharp) text = keepZeros(text, "vgGx".includes(verb) ? places : 0);
  return "EGX".includes(verb) ? text.toUpperCase() : text;
}

/** Gives `undefined` for a verb that a float does not take. `value` is finite, as all JSON and literals are. */
export function formatFloat(value: number, verb: string, spec: Spec): string | undefined {
  if (!/^[vbeEfFgGxX]$/.test(verb)) return undefined;
  const sign = signOf(value < 0 || Object.is(value, -0), spec);
  const text = formatMagnitude(Math.abs(value), verb, spec);
  const least = spec.zero && !spec.minus ? (spec.width ?? 0) - sign.length : 0;
  return pad(sign + text.padStart(least, "0"), spec);
}
