import { compareKeys } from "../text/spans.ts";
import type { Holders, Posting } from "./postings.ts";

const K1 = 1.2;
const B = 0.5;

/** In terms. A constant, so that a span's score does not depend on what else was said. */
const USUAL_LENGTH = 20;

/** Spans that are taken to exist and match nothing. Without them, each word of a one-item history is common. */
const UNSEEN_SPANS = 20;

/** Each term's share of a question, by its rarity. The shares add up to 1. */
export type Shares = ReadonlyMap<string, number>;

/** 1 for a term that occurs once in a span of usual length. */
export function strength(count: number, length: number): number {
  return (count * (K1 + 1)) / (count + K1 * (1 - B + (B * length) / USUAL_LENGTH));
}

export function sharesOf({ postings, unread }: Holders, size: number): Shares {
  const rarities = Array.from(postings, ([term, holders]) => {
    const texts = spreadOf(holders) + (unread.get(term) ?? 0);
    return { term, rarity: Math.log((Math.max(size, texts) + UNSEEN_SPANS) / Math.max(1, texts)) };
  });
  const total = rarities.reduce((sum, { rarity }) => sum + rarity, 0);
  return new Map(rarities.map(({ term, rarity }) => [term, rarity / total]));
}

/**
 * How many texts hold a term. Copies count once, and questions and replies by their square root, because
 * asking about something again and again must not make it a common word.
 */
function spreadOf(holders: readonly Posting[]): number {
  const [statements, others] = [new Set<number>(), new Set<number>()];
  for (const { stated, fingerprint } of holders) (stated ? statements : others).add(fingerprint);
  return statements.size + Math.sqrt(others.size);
}

export type Scored = { span: Posting; score: number };

/** BM25 for every span that holds a term, as a fraction of the question. Newest first. */
export function scoreSpans({ postings }: Holders, shares: Shares): Scored[] {
  let scored: Scored[] = [];
  // The lists are in order, so they can be merged. Shortest first copies the least.
  for (const [term, holders] of [...postings].sort(([, a], [, b]) => a.length - b.length)) {
    const share = shares.get(term) ?? 0;
    const merged: Scored[] = [];
    let at = 0;
    for (const span of holders) {
      let next = scored[at];
      for (; next && compareKeys(next.span, span) < 0; next = scored[++at]) merged.push(next);
      const earlier = next && compareKeys(next.span, span) === 0 ? scored[at++] : undefined;
      merged.push({ span, score: (earlier?.score ?? 0) + share * strength(span.count || 1, span.length) });
    }
    scored = merged.concat(scored.slice(at));
  }
  return scored.reverse();
}

/** By thread: how much of the question each session holds, in whichever of its spans. */
export function scoreSessions({ postings }: Holders, shares: Shares) {
  const scores = new Map<number, number>();
  for (const [term, share] of shares) {
    for (const thread of new Set(postings.get(term)?.map(({ thread }) => thread))) {
      scores.set(thread, (scores.get(thread) ?? 0) + share);
    }
  }
  return scores;
}
