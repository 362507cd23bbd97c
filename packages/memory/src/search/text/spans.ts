import { crc32 } from "node:zlib";
import { REQUEST_PART } from "@quorate/protocol";
import { nameOf, type Terms, termsOf } from "./terms.ts";

/** Where a span is. `piece` counts the spans of one part. */
export type Key = { seq: number; part: number; piece: number };

/** The unit of search: a part, or a piece of a long one. */
export type Span = Key & {
  /** UTF-16 offsets, unless the span is its whole part. */
  range?: [start: number, end: number];
  terms: Terms;
  /** The share of its text that is questions, from 0 to 1. */
  asking: number;
  /** Whether its last sentence is a question, which the next span is then likely to answer. */
  prompts: boolean;
  /** Whether it places something in time. */
  saysWhen: boolean;
  /** The term for whoever made the request. The agent's own name is how it is addressed, and says nothing. */
  author?: string;
  /** Equal for copies of one text from one speaker. */
  fingerprint: number;
};

/** About what a small embedding model reads at once. */
const MAX_SPAN_LENGTH = 1_000;

/** Where to cut, best first: a paragraph, a sentence, a word. */
const BREAKS = [/^.*\n\s*\n/s, /^.*(?:[.!?]\s|[。！？\n])/s, /^.*[\s,，、]/s];
const SENTENCE = /[^.!?。！？؟\n]+[.!?。！？؟]*/g;
const QUESTION =
  /[?？؟]|(?:か|吗|嗎)。?$|^\s*(?:please )?(?:tell|remind) me\b|^\s*(?:what|where|who|which)\b[^.!]*$/i;
const TIME =
  /\b(?:yesterday|today|tonight|tomorrow|ago|last|next|recently|week(?:end)?|month|year|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?\b/i;

export function idOf({ seq, part, piece }: Key): string {
  return `${seq} ${part} ${piece}`;
}

export function spansOf(said: { seq: number; part: number; speaker?: string; text: string }) {
  const { seq, part, speaker } = said;
  const ranges = split(said.text);
  const author = speaker !== undefined && part === REQUEST_PART ? nameOf(speaker) : undefined;
  return ranges.map((range, piece): Span & { text: string } => {
    const text = said.text.slice(...range);
    const sentences = text.trim().match(SENTENCE) ?? [];
    const questions = sentences.filter((sentence) => QUESTION.test(sentence));
    return {
      seq,
      part,
      piece,
      range: ranges.length > 1 ? range : undefined,
      text,
      terms: termsOf(text),
      asking: questions.join("").length / (sentences.join("").length || 1),
      prompts: QUESTION.test(sentences.at(-1) ?? ""),
      saysWhen: TIME.test(text),
      author,
      fingerprint: crc32(`${speaker} ${text}`) >>> 8,
    };
  });
}

/** Ranges that cover `text` with no gap and no overlap. */
export function split(text: string): [start: number, end: number][] {
  const ranges: [number, number][] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.length - start > MAX_SPAN_LENGTH ? cutAfter(text, start) : text.length;
    ranges.push([start, end]);
    start = end;
  }
  return ranges;
}

function cutAfter(text: string, start: number): number {
  const earliest = start + MAX_SPAN_LENGTH / 2;
  const latest = start + MAX_SPAN_LENGTH;
  const window = text.slice(earliest, latest);
  for (const pattern of BREAKS) {
    const upToBreak = pattern.exec(window)?.[0];
    if (upToBreak) return earliest + upToBreak.length;
  }
  const splitsPair = (text.codePointAt(latest - 1) ?? 0) > 0xffff;
  return splitsPair ? latest - 1 : latest;
}

/** Oldest first. */
export function compareKeys(a: Key, b: Key): number {
  return a.seq - b.seq || a.part - b.part || a.piece - b.piece;
}
