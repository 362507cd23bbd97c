// Every signer must reach the same number, so nothing here uses floating point or Unicode tables.

const FRACTION_BITS = 32n;

/** The divergence of two texts that share no word. */
export const MAX_DIVERGENCE: bigint = 1n << FRACTION_BITS;

/** How often each word occurs. From U+2E80 up, where scripts have no spaces, each character is a word. */
export type WordCounts = ReadonlyMap<string, bigint>;

export function countWords(text: string): WordCounts {
  const folded = text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const counts = new Map<string, bigint>();
  for (const word of folded.match(/[a-z0-9\u00c0-\u1fff]+|[\u2e80-\u{10ffff}]/gu) ?? []) {
    counts.set(word, (counts.get(word) ?? 0n) + 1n);
  }
  return counts;
}

/** log2 of a positive integer in fixed point: each squaring of the mantissa yields one more bit. */
function log2(value: bigint): bigint {
  const precision = 2n * FRACTION_BITS;
  let result = BigInt(value.toString(2).length - 1);
  let mantissa = (value << precision) >> result;
  for (let bit = 0n; bit < FRACTION_BITS; bit++) {
    mantissa = (mantissa * mantissa) >> precision;
    const carry = mantissa >> (precision + 1n);
    mantissa >>= carry;
    result = (result << 1n) | carry;
  }
  return result;
}

function total(counts: WordCounts): bigint {
  return [...counts.values()].reduce((sum, count) => sum + count, 0n);
}

/** The Jensen-Shannon divergence of two texts' words, from 0 to {@link MAX_DIVERGENCE}. */
export function divergence(a: WordCounts, b: WordCounts): bigint {
  if (a === b) return 0n;
  const [totalA, totalB] = [total(a), total(b)];
  if (totalA === 0n || totalB === 0n) return totalA === totalB ? 0n : MAX_DIVERGENCE;

  // With both frequencies over the denominator totalA·totalB, each adds p·log2(2p / (p + q)).
  const term = (p: bigint, q: bigint): bigint => {
    if (p === 0n || p === q) return 0n;
    return p * (q === 0n ? MAX_DIVERGENCE : log2(2n * p) - log2(p + q));
  };
  let sum = 0n;
  for (const word of new Set([...a.keys(), ...b.keys()])) {
    const p = (a.get(word) ?? 0n) * totalB;
    const q = (b.get(word) ?? 0n) * totalA;
    sum += term(p, q) + term(q, p);
  }
  return sum / (2n * totalA * totalB);
}

/** Each text's mean divergence from the others, from 0 to 1. It is for people to read, and decides nothing. */
export function meanDivergences(texts: readonly string[]): number[] {
  const all = texts.map(countWords);
  const most = Number(MAX_DIVERGENCE) * Math.max(texts.length - 1, 1);
  const sumOf = (own: WordCounts): bigint => all.reduce((sum, other) => sum + divergence(own, other), 0n);
  return all.map((own) => Math.min(Math.max(Number(sumOf(own)) / most, 0), 1));
}
