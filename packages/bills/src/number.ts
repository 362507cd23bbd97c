export type DecimalMark = "." | ",";

/** Digits, and whatever may stand between the digits of one number. */
export const NUMBER = String.raw`\d+(?:[.,'’]\d+| \d+)*`;

const THOUSANDS = { ".": ",' ", ",": ".' " };

function readWith(written: string, mark: DecimalMark): string | undefined {
  const [whole = "", fraction = "0", extra] = written.split(mark);
  const [separator = ""] = /\D/.exec(whole) ?? [];
  const [first = "", ...groups] = separator ? whole.split(separator) : [whole];
  const isGrouped =
    THOUSANDS[mark].includes(separator) &&
    /^[1-9]\d{0,2}$/.test(first) &&
    groups.every((it) => /^\d{3}$/.test(it));
  if (extra !== undefined || !/^\d{1,30}$/.test(fraction)) return undefined;
  if (whole.length > 40 || !(separator ? isGrouped : /^\d+$/.test(whole))) return undefined;
  return `${BigInt(first + groups.join(""))}.${fraction}`.replace(/\.?0*$/, "");
}

/**
 * A number as people write it, as a plain decimal with no needless zeros. `1,500` and `1.500` have two
 * readings, so they have none here unless `mark` says which is the decimal one.
 *
 * @example
 * readNumber("1.234,50"); // "1234.5"
 */
export function readNumber(written: string, mark?: DecimalMark): string | undefined {
  const plain = written.normalize("NFKC").replaceAll("’", "'").trim();
  const readings = { ".": readWith(plain, "."), ",": readWith(plain, ",") };
  const [only, other] = new Set(Object.values(readings).filter((it) => it !== undefined));
  return other === undefined ? only : mark && readings[mark];
}

/** The decimal mark that these numbers use, if some show it and none contradicts them. */
export function decimalMarkOf(numbers: readonly string[]): DecimalMark | undefined {
  const marks = numbers.flatMap((written) => {
    const [point, comma] = [readWith(written, "."), readWith(written, ",")];
    return (point === undefined) === (comma === undefined) ? [] : [point ? ("." as const) : ("," as const)];
  });
  return new Set(marks).size === 1 ? marks[0] : undefined;
}

/** Each number in a text that has one reading, as `readNumber` gives it. */
export function numbersIn(text: string): string[] {
  const written = text.normalize("NFKC").match(new RegExp(String.raw`(?<![\w.,])(?!0x)${NUMBER}`, "g")) ?? [];
  return written.flatMap((each) => readNumber(each) ?? []);
}

/** For a number that is known to have a decimal point: `1.125` becomes `1.1250`, which nobody takes for 1125. */
export function unmistakable(text: string): string {
  return text.replace(/(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])/, "$&0");
}
