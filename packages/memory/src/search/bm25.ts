import type { Posting } from "./postings.ts";
import { idOf } from "./spans.ts";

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

export function sharesOf(postings: ReadonlyMap<string, readonly Posting[]>, size: number): Shares {
  const rarities = Array.from(postings, ([term, holders]) => {
    const texts = spreadOf(holders);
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

export type Scored = Posting & { score: number };

/** BM25 for every span that holds a term, as a fraction of the question. Best first, then newest. */
export function scoreSpans(postings: ReadonlyMap<string, readonly Posting[]>, shares: Shares): Scored[] {
  const scored = new Map<string, Scored>();
  for (const [term, share] of shares) {
    for (const posting of postings.get(term) ?? []) {
      const id = idOf(posting);
      const span = scored.get(id) ?? { ...posting, score: 0 };
      span.score += share * strength(posting.count || 1, posting.length);
      scored.set(id, span);
    }
  }
  return [...scored.values()].sort((a, b) => b.score - a.score || b.seq - a.seq);
}

/** By thread: how much of the question each session holds, in whichever of its spans. */
export function scoreSessions(postings: ReadonlyMap<string, readonly Posting[]>, shares: Shares) {
  const scores = new Map<number, number>();
  for (const [term, share] of shares) {
    for (const thread of new Set(postings.get(term)?.map(({ thread }) => thread))) {
      scores.set(thread, (scores.get(thread) ?? 0) + share);
    }
  }
  return scores;
}
