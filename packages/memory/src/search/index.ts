import { createLocks, type Database, type Logger, postgresOf } from "@quorate/host";
import type { Embedder } from "./embeddings/embedder.ts";
import { createMeaning } from "./embeddings/meaning.ts";
import { openPgvector } from "./embeddings/pgvector.ts";
import { plainVectors } from "./embeddings/vectors.ts";
import { find, type Hit, type Query } from "./query/find.ts";
import { createGenesis } from "./query/genesis.ts";
import { createNeighbours } from "./query/neighbours.ts";
import { openStore, type Store } from "./store/tables.ts";
import { add, erase, indexedTo, lastChange, type Passage, truncate } from "./store/write.ts";

export { DEFAULT_EMBEDDING_MODEL, huggingFaceEmbedder } from "./embeddings/hugging-face.ts";
export { corrects } from "./text/corrections.ts";
export { splitByScript } from "./text/terms.ts";
export type { Embedder, Hit, Passage, Query };

/** An index of each agent's history. It only ranks: what it returns is read from the replica and checked. */
export type Search = {
  /** The last interaction that is in the index, or 0. */
  indexedTo(agentId: number): Promise<number>;
  /** No interaction after this one, responses aside, says that something has changed. */
  lastChange(agentId: number): Promise<number>;
  /** Indexes the interactions up to `toSeq`, all or nothing. Those that it has reached already are skipped. */
  add(agentId: number, passages: readonly Passage[], toSeq: number): Promise<void>;
  /** Drops what came after `toSeq`, as a reorg does. */
  truncate(agentId: number, toSeq: number): Promise<void>;
  /** Leaves no text, term or vector of these parts in any row. */
  erase(agentId: number, parts: readonly { seq: number; part: number }[]): Promise<void>;
  /** Best first. A long part may come back more than once, with different spans. */
  find(agentId: number, query: Query): Promise<Hit[]>;
  /** Resolves once all that was added has its vector, and fails if the model does. `find` needs no such wait. */
  embedded(): Promise<void>;
  /** Stops embedding in the background. Call it before the database closes. */
  close(): Promise<void>;
};

export async function openSearch(options: {
  database: Database;
  embedder?: Embedder;
  /** Told, once, if the embedder fails. */
  log?: Logger;
}): Promise<Search> {
  const { database, embedder, log } = options;
  const store = await openStore(database);
  const vectors = postgresOf(database) ? await openPgvector(database) : plainVectors;
  const meaning = embedder && createMeaning(store, vectors, embedder, log);
  const neighbours = createNeighbours(store);
  const index = {
    store,
    vectors,
    neighbours,
    meaning,
    genesisOf: createGenesis(),
    inTurn: createLocks<number>(),
  };
  const atomically = (task: (all: Store) => Promise<void>) => store.transaction().execute(task);
  return {
    indexedTo: (agentId) => indexedTo(store, agentId),
    lastChange: (agentId) => lastChange(store, agentId),
    async add(agentId, passages, toSeq) {
      await atomically((all) => add(all, agentId, passages, toSeq));
      meaning?.wake();
    },
    truncate: (agentId, toSeq) =>
      atomically((all) => truncate(all, vectors, agentId, toSeq)).finally(neighbours.clear),
    erase: (agentId, parts) =>
      atomically((all) => erase(all, vectors, agentId, parts)).finally(neighbours.clear),
    find: (agentId, query) => find(index, agentId, query),
    embedded: async () => meaning?.embedded(),
    close: async () => meaning?.close(),
  };
}
