import { type Address, getAddress, isAddress, zeroAddress } from "viem";

/** `amount` is in whole tokens, as a plain decimal. */
export type Bill = { amount: string; symbol: string; to: Address };

/** A comma counts as a thousands mark only where it cannot be a decimal one: 1,500 could be either. */
const CLEAR_NUMBER = /^(\d{1,30}(\.\d{1,30})?|[1-9]\d{0,2}((,\d{3}){1,9}\.\d{1,30}|(,\d{3}){2,9}))$/;

/** The one payment that a text asks for, in one of `symbols`, or why there is not just one. It never guesses. */
export function findBill(text: string, symbols: readonly string[]): Bill | { why: string } {
  const amounts = text.split("\n").flatMap((line) => amountsIn(line, symbols));
  if (amounts.some(({ amount }) => amount === undefined)) {
    return { why: "it writes an amount in a way that could be misread" };
  }
  const distinct = [...new Map(amounts.map((it) => [`${it.amount} ${it.symbol}`, it])).values()];
  const [first] = distinct;
  if (!first?.amount) return { why: `it names no amount of ${symbols.join(" or ")}` };
  if (distinct.length > 1) return { why: `it names ${distinct.length} different amounts` };
  if (first.amount === "0") return { why: "its amount is zero" };

  const written = text.match(/\b0x[\da-f]{40}\b/gi) ?? [];
  if (!written.every((each) => isAddress(each))) return { why: "an address in it has a wrong checksum" };
  const [to, ...others] = new Set(written.map((each) => getAddress(each)));
  if (!to || to === zeroAddress) return { why: "it names no address that can be paid" };
  if (others.length > 0) return { why: `it names ${others.length + 1} different addresses` };
  return { amount: first.amount, symbol: first.symbol, to };
}

/** Each number that stands beside a symbol. One that is not clear has no `amount`. */
function amountsIn(
  line: string,
  symbols: readonly string[],
): { amount: string | undefined; symbol: string }[] {
  const words = line
    .replace(/\b(?!0x)(\d[\d.,]{0,60})(?=[a-z]{2})/gi, "$1 ")
    .split(/[\s:;=|*()"<>[\]]+/)
    .map((word) => word.replace(/[.,!?]$/, ""));
  const isNumeric = (word = ""): boolean => /^\W*\d/.test(word) && !/^0x/i.test(word);

  return words.flatMap((word, at) => {
    const symbol = symbols.find((each) => each.toLowerCase() === word.toLowerCase());
    const place = [at - 1, at + 1].find((index) => isNumeric(words[index]));
    if (symbol === undefined || place === undefined) return [];
    const [before = "", number = "", after = ""] = [-1, 0, 1].map((offset) => words[place + offset]);
    // "1 500" is one number where spaces mark thousands, and two elsewhere.
    const isSplit = [`${before} ${number}`, `${number} ${after}`].some((pair) =>
      /^\d{1,3} \d{3}\b/.test(pair),
    );
    return [{ symbol, amount: CLEAR_NUMBER.test(number) && !isSplit ? plain(number) : undefined }];
  });
}

function plain(number: string): string {
  const [whole = "", fraction = ""] = number.replaceAll(",", "").split(".");
  return `${BigInt(whole)}.${fraction}`.replace(/\.?0*$/, "");
}
