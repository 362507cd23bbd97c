import { isReply, type Ranked } from "./rank.ts";
import type { Placed } from "./rows.ts";

/** What a span keeps of its score for each better one that is like it. */
const KEPT = 0.7;

/** The score whose relevance is one half. */
const MIDDLING = 0.3;

/** The best spans in turn, such that a hundred answers to one question cannot crowd out what they repeat. */
export function pick(ranked: readonly Ranked[], { threshold, limit }: { threshold: number; limit: number }) {
  // Of equals, the newest comes first: it may correct the others.
  let left = ranked.filter(({ score }) => score > 0).sort((a, b) => b.span.seq - a.span.seq);
  const picked: { span: Placed; relevance: number }[] = [];
  while (picked.length < limit && left.length > 0) {
    const best = left.reduce((a, b) => (b.score > a.score ? b : a));
    const relevance = best.score / (best.score + MIDDLING);
    if (relevance < threshold) break;
    picked.push({ span: best.span, relevance });
    left = left
      .filter(({ span }) => span !== best.span && !isCopy(span, best.span))
      .map(({ span, score }) => ({ span, score: isLike(span, best.span) ? score * KEPT : score }));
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
