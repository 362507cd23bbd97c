// When a bill is due. A late payment can still be made and an early one cannot be undone, so every doubt makes it later.
import { DATE, MONTH, readingsOf } from "./dates.ts";
import {
  AT_ONCE,
  DAYS,
  DUE,
  DUE_DATE,
  fold,
  ISSUE_DATE,
  MAYBE_DUE_DATE,
  matcher,
  OTHER_TERM,
  TERMS,
} from "./vocabulary.ts";

/** With neither field, a bill names no later day than its own, and is due at once. */
export type Due = {
  /** In ISO 8601. Where the bill could mean several days, as `03/04/2027` does, it is the latest. */
  due?: string;
  /** It says when it is due in a way that cannot be read. This completes "It is not paid, because …". */
  dueUnclear?: string;
};

const DAY_MS = 86_400_000;

const ANY_LABEL = `(?:${DUE_DATE}|${MAYBE_DUE_DATE})`;
/** Under two headings, either date of the next line could be the label's. */
const ROW = String.raw`[^\d\n]{0,40}\n${DATE}(?:\t${DATE})?`;
const STATED = new RegExp(
  String.raw`${DUE_DATE}(?:[^\d\n]{0,40}${DATE}|${ROW})|${MAYBE_DUE_DATE}[^\d\n]{0,24}${DATE}|due${ROW}`,
  "gu",
);
const ISSUED = new RegExp(String.raw`${ISSUE_DATE}[^\d\n]{0,24}\n?${DATE}`, "gu");
const PERIOD = new RegExp(`${DATE} ?(?:[-–—~〜]|to|through|bis|au|al?|t/m|по|至) ?${DATE}`, "gu");
const DATES = new RegExp(DATE, "gu");
const TERM = new RegExp(
  String.raw`\bnet ?(\d{1,3})(?![\d.,]?\d| ?(?!days|eom)[a-z])|(?<![\d.,])(\d{1,3}) ?(?:\p{L}+ )?${DAYS}`,
  "gu",
);

const isAboutPaying = matcher(String.raw`${TERMS}|${DUE}|${DUE_DATE}|\bnet ?\d`);
const isOtherTerm = matcher(OTHER_TERM);
const isAtOnce = matcher(AT_ONCE);
const hasUnspacedScript = matcher(String.raw`\p{sc=Han}`);
const speaksOfDay = matcher(
  String.raw`${DUE_DATE}|${ANY_LABEL}[ :\t]{1,4}(?:the )?(?:${DATE}|\d\d?/\d|\d\d?(?:st|nd|rd|th)\b|\d\d?\.? ${MONTH}\b|${MONTH}\.? \d|next\b|tomorrow)|(?:due|payable|fallig|zahlbar)\b[^\n.:\t]{0,24}${OTHER_TERM}`,
);

export function dueIn(text: string): Due {
  const folded = fold(text);
  const options = { mayBeYearFirst: hasUnspacedScript(folded) };
  const latestIn = (passages: readonly string[] | null): string | undefined =>
    (passages ?? [])
      .flatMap((passage) => passage.match(DATES) ?? [])
      .flatMap((date) => readingsOf(date, options))
      .sort()
      .at(-1);

  const stated = latestIn(folded.match(STATED));
  if (stated) return { due: stated };

  const lines = folded.split("\n");
  const terms = lines.filter((line) => isAboutPaying(line) && line.match(TERM));
  if (terms.length > 0) return afterTerms(terms, latestIn(folded.match(ISSUED)));
  // A label may stand above its value.
  if (lines.some((line, index) => speaksOfDay(line) && !isAtOnce(`${line}\n${lines[index + 1] ?? ""}`)))
    return { dueUnclear: "its due date cannot be read" };

  // A day under a label that is not known may be the due date.
  const other = latestIn([folded.replace(ISSUED, "").replace(PERIOD, "")]);
  return other ? { due: other } : {};
}

function afterTerms(terms: readonly string[], issued: string | undefined): Due {
  if (terms.some(isOtherTerm)) return { dueUnclear: "its terms are not a plain number of days" };
  if (!issued) return { dueUnclear: "its terms count from a date that it does not give" };
  const days = terms
    .flatMap((line) => [...line.matchAll(TERM)])
    .map(([, net, plain]) => Number(net ?? plain));
  return { due: new Date(Date.parse(issued) + Math.max(...days) * DAY_MS).toISOString().slice(0, 10) };
}
