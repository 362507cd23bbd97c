import { stemmer } from "stemmer";
import { splitByScript } from "./scripts.ts";
import { STOP_WORDS } from "./stop-words.ts";

/** How often a text holds each term. */
export type Terms = Map<string, number>;

/** Long enough for a hash. */
const MAX_TERM_LENGTH = 80;

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
const JAPANESE_PARTICLE = /^\p{sc=Hira}{1,2}$/u;
const CHINESE_PARTICLES = /[的了是我你吗嗎呢吧]/gu;
const KOREAN = /^\p{sc=Hang}+$/u;
const KOREAN_PARTICLE = /(?:에서|에게|으로|입니다|[은는이가을를의에와과도로])$/u;
const ENGLISH_ENDING = /(?<=\p{L})['’](?:s|d|m|ll|re|ve)\b|\b[a-z]{1,6}n['’]t\b/gu;

const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** The words that say what a text is about, each in the one form that its variants share. */
export function termsOf(text: string): Terms {
  const terms: Terms = new Map();
  for (const word of (fold(text).match(WORD) ?? []).flatMap((run) => splitByScript(run).flatMap(divide))) {
    if (word === "" || STOP_WORDS.has(word)) continue;
    const term = /^[a-z]{1,40}$/.test(word) ? stemmer(word) : word.slice(0, MAX_TERM_LENGTH).toWellFormed();
    terms.set(term, (terms.get(term) ?? 0) + 1);
  }
  return terms;
}

/** What a question would call a speaker: `alice` for "alice.team.eth" or "Alice Ito". An address stays whole. */
export function nameOf(speaker: string): string | undefined {
  return termsOf(speaker).keys().next().value;
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, "")
    .normalize("NFC")
    .replace(ENGLISH_ENDING, "");
}

/** `index` is above 0 for a piece that was joined to one in another script, and so may be a particle alone. */
function divide(run: string, index: number): string[] {
  if (KOREAN.test(run) && (run.length > 1 || index > 0)) return [run.replace(KOREAN_PARTICLE, "")];
  if (!UNSPACED.test(run)) return [run];
  // The segmenter's dictionary joins a particle to a word in one sentence and not in the next.
  return Array.from(segmenter.segment(run), ({ segment }) =>
    JAPANESE_PARTICLE.test(segment) ? "" : segment.replace(CHINESE_PARTICLES, ""),
  );
}
