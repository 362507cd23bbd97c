import { stemmer } from "stemmer";

const ENGLISH = `
  a about above after again against all also am an and any are as at be because been before being below between
  both but by can cannot could did do does doing done down during each either else ever few for from further had
  has have having he her here hers herself him himself his how i if in into is it its itself just many may me might
  more most much must my myself no nor not now of off on once only onto or other our ours ourselves out over own
  please remind same shall she should so some such tell than that the their theirs them themselves then there these they this
  those through to too under until up upon us very was we were what when where whether which while who whom whose
  why will with would you your yours yourself yourselves`;

/** A text's language is not known, so none of these is also a common English noun or verb. */
const EUROPEAN = `
  el la los las un una uno es esta de del en que cual como donde cuando quien mi mis tu su por para y
  le les une est sont des du et quel quelle quoi qui ou je ma mes il elle dans pour avec ce l d j qu
  der das dem ein eine ist sind und wie wo wann wer ich mein meine mit von zu im
  и в на не что как где когда кто это я мой моя у с`;

const ASIAN = `
  在 有 和 也 都 就 很 他 她 它 们 这 那 哪 个 一个 这个 那个 哪个 哪里 哪儿 什么 什麼 怎么 怎么样 多少 谁 请 不 叫
  私 僕 何 でした ですか ください
  내 제 나 저 무엇 무엇입니까 뭐 어디 언제 누구
  ฉัน ผม คุณ ของ คือ เป็น ที่ และ ใน มี อะไร ไหน ครับ ค่ะ`;

/** Words that two texts share without sharing a subject. */
export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${EUROPEAN} ${ASIAN}`.trim().split(/\s+/));

/** Those in which an affix or a particle is written up against a foreign name: "USDC를", "وUSDC", "Nimbusом". */
const SCRIPTS = [
  ...["Hang", "Cyrl", "Grek", "Armn", "Geor", "Arab", "Hebr", "Ethi", "Tibt", "Sinh"],
  ...["Deva", "Beng", "Guru", "Gujr", "Orya", "Taml", "Telu", "Knda", "Mlym"],
].map((code) => String.raw`\p{sc=${code}}`);

/** Marks and modifiers belong to no script, and stay with the letter before them. */
const MARKS = String.raw`\p{M}[\p{Lm}&&\p{sc=Common}]`;

const RUN = new RegExp(
  [String.raw`\p{sc=Latn}0-9`, ...SCRIPTS].map((script) => `([${script}][${script}${MARKS}]*)`).join("|"),
  "v",
);

/** A word's pieces, each in one script. Digits go with Latin, so that an address or "inv42" stays whole. */
export function splitByScript(word: string): string[] {
  return /^[a-z0-9]*$/.test(word) ? [word] : word.split(RUN).filter(Boolean);
}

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
