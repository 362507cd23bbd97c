import { readPostings } from "./postings.ts";
import { readAround } from "./rows.ts";
import { type Bounds, scopeOf } from "./scope.ts";
import { spansOf } from "./spans.ts";
import type { Store } from "./tables.ts";
import { termsOf } from "./terms.ts";

export type Query = Bounds & { text: string; genesis: readonly string[]; threshold: number; limit: number };

/** Genesis items have `seq` 0, and their index as `part`. `span` is absent for a whole part. */
export type Hit = { seq: number; part: number; span?: [start: number, end: number]; relevance: number };

export async function find(store: Store, agentId: number, query: Query): Promise<Hit[]> {
  const scope = await scopeOf(store, agentId, query);
  const postings = await readPostings(store, scope, [...termsOf(query.text).keys()].slice(0, 256));
  const seeds = [...postings.values()].flat().slice(0, 100);
  const genesis = query.genesis.flatMap((text, part) => spansOf({ seq: 0, part, text }));
  return [...genesis, ...(await readAround(store, agentId, seeds, 0))]
    .map(({ seq, part, range, terms }) => {
      const shared = [...postings.keys()].filter((term) => terms.has(term)).length;
      return {
        seq,
        part,
        ...(range && { span: range }),
        relevance: 1 - Math.exp((-2 * shared) / postings.size),
      };
    })
    .filter(({ relevance }) => relevance > 0 && relevance >= query.threshold)
    .sort((a, b) => b.relevance - a.relevance)
    .slice(0, query.limit);
}
