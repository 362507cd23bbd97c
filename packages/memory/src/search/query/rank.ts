import { RESPONSE_PART } from "@quorate/protocol";
import { type Shares, strength } from "../keywords/bm25.ts";
import { countIn, isStated, lengthOf } from "../keywords/postings.ts";
import type { Placed } from "../store/rows.ts";
import { idOf } from "../text/spans.ts";
import type { Question } from "./question.ts";

/** All that is known about how well spans match one question. */
export type Evidence = {
  question: Question;
  shares: Shares;
  /** By thread: how much of the question the session holds. */
  sessions: ReadonlyMap<number, number>;
  /** By span id, from 0 for unrelated to 1. Absent without a model. */
  nearness?: ReadonlyMap<string, number>;
};

export type Ranked = { span: Placed; score: number };

/** How far a span's match reaches in its session. */
export const REACH = 2;

/** What a span gets of the match of the span that many turns before it. Two back is usually its own speaker. */
const LENT = [
  [2, 0.6],
  [1, 0.5],
  [0, 1],
  [-1, 0.4],
  [-2, 0.2],
] as const;
const LENT_BY_A_QUESTION = 0.8;

/** The weight of meaning, against 1 for words. */
const MEANING = 2;

/** What being in a named period is worth before any word matches. */
const IN_PERIOD = 0.1;

/** Multipliers of a span's score. These and the weights above were tuned on LoCoMo; see docs/benchmarks.md. */
const BY_NAMED_AUTHOR = 2;
const AT_NAMED_TIME = 2;
const WHOLE_SESSION = 1.5;
const SAYS_WHEN = 1.5;
const VERBATIM = 2;
const ONLY_ASKS = 0.25;
const REPLY = 0.7;
const QUOTES = 0.5;

/** People mention an event for some days after it. */
const TOLD_WITHIN = 3 * 86_400;

/** Scores spans for a question. They lend only to each other, so what is left out of `spans` has no say. */
export function rank(spans: readonly Placed[], evidence: Evidence): Ranked[] {
  const threads = new Map<number, Map<number, Placed>>();
  for (const span of spans)
    threads.set(span.thread, (threads.get(span.thread) ?? new Map()).set(span.turn, span));
  const matches = new Map(spans.map((span) => [span, ownMatchOf(span, evidence)]));
  const ranked = spans.map((span) => {
    const lenders = [];
    for (const [back, weight] of LENT) {
      const lender = threads.get(span.thread)?.get(span.turn - back);
      if (!lender) continue;
      const match = matches.get(lender) as Match;
      lenders.push({ match, weight: back === 1 && lender.prompts ? LENT_BY_A_QUESTION : weight });
    }
    return { span, score: weigh(span, matchOf(lenders, evidence), evidence) };
  });

  // A reply that repeats a statement passes its score to the original, if that has to do with the question.
  const isOnSubject = (span: Placed): boolean => evidence.question.terms.some((term) => span.terms.has(term));
  const statements = ranked.filter(({ span }) => isStated(span) && isOnSubject(span));
  for (const reply of ranked.filter(({ span }) => isReply(span)).sort((a, b) => b.score - a.score)) {
    let isQuoting = false;
    for (const original of statements) {
      // Comparing words is the costly part, and is skipped where it could change nothing.
      if ((isQuoting && original.score >= reply.score) || !quotes(reply.span, original.span)) continue;
      original.score = Math.max(original.score, reply.score);
      isQuoting = true;
    }
    if (isQuoting) reply.score *= QUOTES;
  }
  return ranked;
}

function weigh(span: Placed, match: number, { question, sessions }: Evidence): number {
  let score = match * (1 + (WHOLE_SESSION - 1) * (sessions.get(span.thread) ?? 0));
  if (isDuring(span, question)) score = (score + IN_PERIOD) * AT_NAMED_TIME;
  if (span.author !== undefined && question.terms.includes(span.author)) score *= BY_NAMED_AUTHOR;
  if (question.asksWhen && span.saysWhen) score *= SAYS_WHEN;
  if (isVerbatim(span, question)) score *= VERBATIM;
  if (isReply(span)) score *= REPLY;
  return score * (span.asking === 1 ? ONLY_ASKS : 1 - span.asking / 2);
}

export function isReply({ seq, part }: Placed): boolean {
  return seq > 0 && part === RESPONSE_PART;
}

/** A span's strength in each of the question's terms, in the order of their shares, and its likeness in meaning. */
type Match = { strengths: number[]; likeness: number };

function ownMatchOf(span: Placed, { shares, nearness }: Evidence): Match {
  const length = lengthOf(span);
  const strengths: number[] = [];
  for (const term of shares.keys()) strengths.push(strength(countIn(span, term), length));
  // Squared, so that a faint likeness counts for next to nothing. A good match scores about the same either way.
  return { strengths, likeness: (nearness?.get(idOf(span)) ?? 0) ** 2 };
}

/** Each term counts once, from its best lender, so neighbours that repeat each other gain nothing by it. */
function matchOf(lenders: { match: Match; weight: number }[], { shares, nearness }: Evidence): number {
  let [words, at] = [0, 0];
  for (const share of shares.values()) {
    let most = 0;
    for (const { match, weight } of lenders) most = Math.max(most, weight * (match.strengths[at] as number));
    words += share * most;
    at++;
  }
  if (!nearness) return words;
  const likeness = Math.max(0, ...lenders.map(({ match, weight }) => weight * match.likeness));
  return (words + MEANING * likeness) / (1 + MEANING / 2);
}

function isDuring({ seq, time }: Placed, { period }: Question): boolean {
  return seq > 0 && period !== undefined && time >= period.from && time < period.to + TOLD_WITHIN;
}

function isVerbatim(span: Placed, { terms }: Question): boolean {
  return isStated(span) && span.terms.size === terms.length && terms.every((term) => span.terms.has(term));
}

/** Whether `reply` holds four in five of an earlier span's terms. */
function quotes(reply: Placed, earlier: Placed): boolean {
  if (earlier.seq >= reply.seq || earlier.terms.size < 2) return false;
  let spare = earlier.terms.size / 5;
  for (const term of earlier.terms.keys()) if (!reply.terms.has(term) && --spare < 0) return false;
  return true;
}

/** What a span keeps of its score for each better one that is like it. */
const KEPT = 0.7;

/** The score whose relevance is one half. */
const MIDDLING = 0.3;

/** The best spans in turn, such that a hundred answers to one question cannot crowd out what they repeat. */
export function pick(ranked: readonly Ranked[], { threshold, limit }: { threshold: number; limit: number }) {
  const relevanceOf = (score: number): number => score / (score + MIDDLING);
  const isRelevant = ({ score }: Ranked): boolean => score > 0 && relevanceOf(score) >= threshold;
  // Of equals, the newest comes first: it may correct the others.
  let left = ranked.filter(isRelevant).sort((a, b) => b.span.seq - a.span.seq);
  const picked: { span: Placed; relevance: number }[] = [];
  while (picked.length < limit && left.length > 0) {
    const best = left.reduce((a, b) => (b.score > a.score ? b : a));
    picked.push({ span: best.span, relevance: relevanceOf(best.score) });
    left = left
      .filter(({ span }) => span !== best.span && !isCopy(span, best.span))
      .map(({ span, score }) => ({ span, score: isLike(span, best.span) ? score * KEPT : score }))
      .filter(isRelevant);
  }
  return picked;
}

function isCopy(a: Placed, b: Placed): boolean {
  return a.fingerprint === b.fingerprint && sharedTerms(a, b) === a.terms.size;
}

function isLike(a: Placed, b: Placed): boolean {
  if ((isReply(a) && isReply(b)) || (a.asking === 1 && b.asking === 1)) return true;
  const shared = sharedTerms(a, b);
  return shared > 0 && 2 * shared >= a.terms.size + b.terms.size - shared;
}

function sharedTerms(a: Placed, b: Placed): number {
  let shared = 0;
  for (const term of a.terms.keys()) if (b.terms.has(term)) shared++;
  return shared;
}
