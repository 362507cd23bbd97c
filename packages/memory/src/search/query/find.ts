import type { Meaning, Reading } from "../embeddings/meaning.ts";
import { dot, type Vectors } from "../embeddings/vectors.ts";
import { scoreSessions, scoreSpans, sharesOf } from "../keywords/bm25.ts";
import { postingOf, readPostings } from "../keywords/postings.ts";
import type { Placed } from "../store/rows.ts";
import { type Bounds, type Scope, type Store, scopeOf } from "../store/tables.ts";
import { idOf, type Key } from "../text/spans.ts";
import type { Genesis } from "./genesis.ts";
import type { Neighbours } from "./neighbours.ts";
import { type Question, questionOf, shorten, withoutNames } from "./question.ts";
import { type Evidence, pick, rank } from "./rank.ts";
import { chooseSeeds, seedsDuring } from "./seeds.ts";

export type Query = Bounds & {
  text: string;
  /** Ranked with the history, whatever the bounds. */
  genesis: readonly string[];
  /** The least relevance to return, from 0 to 1. */
  threshold: number;
  limit: number;
};

/** Genesis items have `seq` 0, and their index as `part`. `span` is absent for a whole part. */
export type Hit = { seq: number; part: number; span?: [start: number, end: number]; relevance: number };

type Index = {
  store: Store;
  vectors: Vectors;
  neighbours: Neighbours;
  genesisOf: Genesis;
  meaning?: Meaning;
  /** An agent's searches read in turn, so that few postings are in memory at once, and each finds what the last kept. */
  inTurn<Result>(agentId: number, task: () => Promise<Result>): Promise<Result>;
};

const NEAREST = 25;

/** Finds the spans that match by word, date or meaning, reads them with their neighbours, and ranks those. */
export async function find(index: Index, agentId: number, query: Query): Promise<Hit[]> {
  const { store, vectors, meaning } = index;
  const text = shorten(query.text);
  if (query.limit <= 0 || text.trim() === "") return [];
  const scope = await scopeOf(store, agentId, query);
  const genesis = index.genesisOf(query.genesis).filter(({ part }) => !query.hidden?.(0, part));
  const question = questionOf(text, scope.endsAt);

  const { names, shares, sessions, seeds } = await index.inTurn(agentId, () =>
    matchWords(store, scope, { question, genesis, limit: query.limit }),
  );
  const reading = await meaning?.read(
    agentId,
    withoutNames(text, names),
    genesis.map((span) => span.text),
  );
  if (reading) seeds.push(...(await vectors.nearest(store, scope, reading.question, NEAREST)));

  const around = await index.inTurn(agentId, () => index.neighbours.read(scope, seeds));
  const history = around.filter(({ seq, part, thread }) => scope.admits(seq, part, thread));
  const nearness = reading && (await nearnessOf(index, agentId, reading, { history, genesis }));
  const ranked = rank([...history, ...genesis], { question, shares, sessions, nearness });
  return pick(ranked, query).map(({ span: { seq, part, range }, relevance }) => ({
    seq,
    part,
    ...(range && { span: range }),
    relevance,
  }));
}

/** All that is needed of the postings, which can be many. */
async function matchWords(
  store: Store,
  scope: Scope,
  { question, genesis, limit }: { question: Question; genesis: readonly Placed[]; limit: number },
): Promise<Pick<Evidence, "shares" | "sessions"> & { names: Set<string>; seeds: Key[] }> {
  const holders = await readPostings(store, scope, question.terms);
  const names = new Set<string>();
  for (const [term, postings] of holders.postings) {
    if (postings.some(({ count }) => count === 0)) names.add(term);
    postings.unshift(...genesis.filter(({ terms }) => terms.has(term)).map((span) => postingOf(span, term)));
  }
  const shares = sharesOf(holders, scope.size + genesis.length);
  const scored = scoreSpans(holders, shares).filter(({ span }) => span.seq > 0);
  const seeds = [
    ...chooseSeeds(scored, limit),
    ...(question.period ? await seedsDuring(store, scope, question.period, scored) : []),
  ];
  return { names, shares, sessions: scoreSessions(holders, shares), seeds };
}

async function nearnessOf(
  { store, vectors }: Index,
  agentId: number,
  reading: Reading,
  { history, genesis }: Record<"history" | "genesis", readonly Placed[]>,
): Promise<Map<string, number>> {
  const { question, floor } = reading;
  const cosines = await vectors.cosines(store, agentId, history, question);
  for (const [at, span] of genesis.entries()) {
    cosines.set(idOf(span), dot(question, reading.genesis[at] as Float32Array));
  }
  return new Map(Array.from(cosines, ([id, cosine]) => [id, Math.max(0, (cosine - floor) / (1 - floor))]));
}
