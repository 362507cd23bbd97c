// Finds each sum of money in a document, with the words that a reader would take as its label.
import { DATE } from "./dates.ts";
import { REFERENCE } from "./details.ts";
import { rankOf, ranks } from "./labels.ts";
import { NUMBER } from "./number.ts";
import { ADDRESS } from "./payee.ts";
import { AMOUNT, ASIDE, CURRENCY, fold, matcher, PREPAID, TAX, TOTAL } from "./vocabulary.ts";

export type Figure = {
  written: string;
  /** Normalised by `fold`. It is absent where the document does not say. */
  unit: string | undefined;
  isNegative: boolean;
  /** Something touches the number that may be part of it, as in `1.2k` or `.5`. */
  isGarbled: boolean;
  /** The folded words before it, and those after it in its sentence. */
  label: string;
  tail: string;
  rank: number;
  line: number;
  /** Its label is a column's heading, so it may be one item's. */
  isInColumn: boolean;
  /** Its line has other cells than a label and a value. */
  isInRow: boolean;
};

const OTHER_UNITS =
  "usd eur gbp chf jpy cny rmb rub brl mxn cad aud inr eth weth btc wbtc usdc usdt eurc dai sol euro euros dollars руб 元 円 美元 $ € £ ¥ ₽";
/** The currency that a sign adds nothing to, as in `$99 USDC`. */
const SIGNS: Record<string, string> = { $: "usd", "€": "eur" };
const CLAUSE_END = /\t|[;!?。]|(?<!\b(?:incl|inkl|inc|excl|exkl|zzgl|mwst|ust|no|nr|т|ч))\. /u;
const NUMBERS = new RegExp(NUMBER, "g");
const NO_AMOUNTS = new RegExp(
  String.raw`${DATE}|(?<!\d)\d+(?:[.,]\d+)? ?%|\bhttps?://\S+|\(net \d\d?\)`,
  "gu",
);
const REFERENCES = new RegExp(REFERENCE, "gu");
const isCurrencyLabel = matcher(`^${CURRENCY}$`);
const isCode = matcher(String.raw`\b(?:no|nr|id|idnr|reg|number|nummer|numero)\b|\d`);
const namesAmount = matcher(`${AMOUNT}|${TOTAL}`);
const isAboutAPart = matcher(`${TAX}|${ASIDE}|${PREPAID}|\\b(?:if|previous|fee|discount|shipping)\\b`);

/** `text` has tabs between its cells. `symbols` are tokens to know beside the common currencies. */
export function figuresIn(text: string, symbols: readonly string[]): Figure[] {
  const units = unitsOf(symbols);
  const lines = fold(text)
    .replace(ADDRESS, "§")
    .replace(REFERENCES, (reference: string, _: string, at: number, all: string) => {
      const next = all.slice(at + reference.length, at + reference.length + 20);
      // "Total invoice 500 USDC" has no invoice number in it, and "Total invoice 1 500 USDC" may have none.
      if (/^[ ']\d{3}(?!\d)/.test(next)) return `${reference}^`;
      return units.after.test(next) ? reference : "§";
    })
    .replace(NO_AMOUNTS, " ")
    .replace(/ {2,}/g, " ")
    .split("\n")
    .filter((line) => line.trim());
  const rows = lines.map((line) => line.split("\t"));
  const declared = declaredUnitOf(rows, units);

  return lines.flatMap((line, index) => {
    if (promisesAmount(line, lines[index + 1])) return [{ ...MISSING, label: line, line: index }];
    const headings = headingsOver(rows, index);
    return figuresOn(line, units).flatMap(({ before, column, ...figure }) => {
      const above = rows[index - 1] ?? [];
      const isAlone = !/[\p{L}\p{N}§]/u.test(before);
      const own = lastClauseOf(before);
      const heading = headings?.[column];
      const stacked = isAlone && above.length === 1 && !/\d/.test(above.join()) ? above.join() : "";
      const isInColumn =
        heading !== undefined && (isAlone || rankOf(own.replace(units.any, " ")) === ranks.none);
      const label = isInColumn ? heading : stacked || own;
      const isPart = isAboutAPart(before.slice(0, before.lastIndexOf(own)).replace(/.*(?:\d|\. )/, ""));
      const rank = isPart ? ranks.none : rankOf(label.replace(units.any, " "));
      const inRow = rows[index]?.[headings?.findIndex((it) => isCurrencyLabel(it.trim())) ?? -1];
      const stated = figure.unit ?? `${label} ${inRow ?? ""}`.match(units.any)?.[0];
      // A bare whole number is a count or a code, unless its label says otherwise.
      const isSum =
        isAboutAPart(label) && !isCode(label) && /^[1-9]\d{0,6}$/.test(figure.written) && !figure.tail.trim();
      const isMoney = stated || rank > ranks.none || /[.,]\d\d$/.test(figure.written) || isSum;
      const isCount = !figure.unit && isInColumn && rank === ranks.none && !/[.,]/.test(figure.written);
      if (!isMoney || isCount) return [];
      const isInRow = line.split(/\t+/).length > 2;
      return [{ ...figure, unit: stated ?? declared, label, rank, line: index, isInColumn, isInRow }];
    });
  });
}

const MISSING = {
  written: "",
  unit: undefined,
  isNegative: false,
  isGarbled: true,
  tail: "",
  rank: ranks.due,
  isInColumn: false,
  isInRow: false,
};

/** `Amount due:` with no number after it. No other total can stand in for that one. */
function promisesAmount(line: string, next = ""): boolean {
  const [label = ""] = line.split(/[:\t]/);
  const isAnsweredBelow = !/:\s?\S/.test(line) && (line.includes("\t") ? /^[^\t]*\d/ : /\d/).test(next);
  const isSentence = label.endsWith(".");
  return (
    !/\d/.test(line) && !isAnsweredBelow && !isSentence && namesAmount(label) && rankOf(label) === ranks.due
  );
}

type Units = { any: RegExp; before: RegExp; after: RegExp };

function unitsOf(symbols: readonly string[]): Units {
  const names = [...symbols.map(fold), ...OTHER_UNITS.split(" ")].sort((a, b) => b.length - a.length);
  const word = names.map((name) =>
    /^\w/.test(name) ? `(?<![a-z])${RegExp.escape(name)}(?![a-z\\d]|\\.e\\b)` : RegExp.escape(name),
  );
  const unit = `(${word.join("|")})`;
  return {
    any: new RegExp(unit, "g"),
    before: new RegExp(`${unit.replaceAll("[a-z\\d]", "[a-z]")}[ \\t]*([-−]?)$`),
    after: new RegExp(`^(?:[.,][-–]+)?\\)?[ \\t]*${unit}`),
  };
}

type OnLine = Pick<Figure, "written" | "unit" | "isNegative" | "isGarbled" | "tail"> & {
  before: string;
  column: number;
};

function figuresOn(line: string, units: Units): OnLine[] {
  let start = 0;
  return [...line.matchAll(NUMBERS)].map(({ 0: written, index }) => {
    const [left, right] = [
      line.slice(Math.max(start, index - 200), index),
      line.slice(index + written.length).slice(0, 200),
    ];
    const [prefix = "", first, minus] = units.before.exec(left) ?? [];
    const [suffix = "", last] = units.after.exec(right) ?? [];
    const before = left.slice(0, left.length - prefix.length);
    const after = right.slice(suffix.length);
    if (last) start = index + written.length + suffix.length;
    const isNegative =
      Boolean(minus) ||
      /(?:(?<!-)-|[−–▲△]|(?:[:\t] ?[-−–]|[▲△]) )$/.test(before) ||
      (/\( ?$/.test(before) && /\)/.test(suffix + after.slice(0, 2))) ||
      /^(?:-(?!\S)| ?cr\b)/.test(after);
    const isGarbled =
      Boolean(first && last && first !== last && !last.includes(SIGNS[first] ?? first)) ||
      (!first && /(?:[a-z^~≈<]|(?<!\.)[.,])$/.test(before)) ||
      (Boolean(last) && /^ ?\d/.test(after)) ||
      (!last && /^\t+\d/.test(after));
    return {
      written,
      unit: last ?? first,
      isNegative,
      isGarbled,
      tail: after.split(CLAUSE_END)[0] ?? "",
      before,
      column: line.slice(0, index).split("\t").length - 1,
    };
  });
}

function lastClauseOf(text: string): string {
  const clauses = text.split(CLAUSE_END).flatMap((clause) => clause.split(":"));
  return clauses.findLast((clause) => /[\p{L}\p{N}]/u.test(clause)) ?? "";
}

/** The row above, if it is the headings of a table that has this one row. */
function headingsOver(rows: readonly string[][], index: number): string[] | undefined {
  const [above = [], row = [], below = []] = [rows[index - 1], rows[index], rows[index + 1]];
  const isTable = row.length > 1 && above.length === row.length && !/\d/.test(above.join());
  const hasMore = below.length === row.length && /\d/.test(below.join()) && below[0] !== "";
  return isTable && !hasMore ? above : undefined;
}

/** The unit of bare numbers: what `Currency:` or a heading such as `Amount (USDC)` says, if no other is named. */
function declaredUnitOf(rows: readonly string[][], units: Units): string | undefined {
  const [unit, other] = new Set(rows.join("\n").match(units.any));
  const declares = (cell: string): boolean => {
    const words = cell.replace(units.any, " ");
    return (
      words !== cell &&
      (isCurrencyLabel(words.replace(/[\s:]/g, "")) || (/[(]/.test(cell) && rankOf(words) > ranks.none))
    );
  };
  const isDeclared = rows.some((cells) => [...cells, cells.join(" ")].some(declares));
  return isDeclared && other === undefined ? unit : undefined;
}
