import { splitByScript } from "@quorate/memory";
import { countWords } from "@quorate/protocol";
import { stemmer } from "stemmer";

const FILLER = new Set(
  `a about again all also am an and any anything are as at be been but by can could d did do does for from
  get had has have he her him his how i if in into is it its just know ll m many me much my no not now of on
  or our please re recall remember remind s shall she should so t tell than that the their them then there
  these they this those to us ve was we were what when where which who whom whose why will with would you
  your`.split(/\s+/),
);

const IRREGULAR = new Map(
  Object.entries({
    paid: "pay",
    payment: "pay",
    payments: "pay",
    sent: "send",
    spent: "spend",
    bought: "buy",
  }),
);

const QUESTION_START =
  /^\s*(please\s+)?(what|when|where|which|who|whom|whose|why|how|is|are|was|were|do(?! not)|does|did|can|could|will|would|should|has|have|tell|show|list|check|give|remind|repeat)\b/i;

/** The words that carry a text's meaning, each cut to a stem so that "pays" meets "paid". */
export function keywordsOf(text: string): Set<string> {
  const words = [...countWords(text.toLowerCase()).keys()]
    .flatMap(splitByScript)
    .filter((word) => !FILLER.has(word));
  return new Set(words.map((word) => (/\d/.test(word) ? word : stemmer(IRREGULAR.get(word) ?? word))));
}

export function sentencesOf(text: string): string[] {
  return text
    .split(/(?<=[.!?])\s+|(?<=[。！？])|\n/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

export function isQuestion(sentence: string): boolean {
  return /[?？]\s*$/.test(sentence) || QUESTION_START.test(sentence);
}
