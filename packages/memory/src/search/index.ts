import type { Database, Logger } from "@quorate/host";
import type { Embedder } from "./embedder.ts";
import { find, type Hit, type Query } from "./find.ts";
import { openStore } from "./tables.ts";
import { add, erase, indexedTo, type Passage, truncate } from "./write.ts";

export type { Embedder, Hit, Passage, Query };

/** An index of each agent's history. It only ranks: what it returns is read from the replica and checked. */
export type Search = {
  /** The last interaction that is in the index, or 0. */
  indexedTo(agentId: number): Promise<number>;
  /** Indexes the interactions up to `toSeq`, all or nothing. Those that it has reached already are skipped. */
  add(agentId: number, passages: readonly Passage[], toSeq: number): Promise<void>;
  /** Drops what came after `toSeq`, as a reorg does. */
  truncate(agentId: number, toSeq: number): Promise<void>;
  /** Leaves no text, term or vector of these parts in any row. */
  erase(agentId: number, parts: readonly { seq: number; part: number }[]): Promise<void>;
  /** Best first. */
  find(agentId: number, query: Query): Promise<Hit[]>;
  /** Stops embedding in the background. Call it before the database closes. */
  close(): Promise<void>;
};

export async function openSearch(options: {
  database: Database;
  embedder?: Embedder;
  /** Told, once, if the embedder fails. */
  log?: Logger;
}): Promise<Search> {
  const store = await openStore(options.database);
  return {
    indexedTo: (agentId) => indexedTo(store, agentId),
    add: (agentId, passages, toSeq) =>
      store.transaction().execute((all) => add(all, agentId, passages, toSeq)),
    truncate: (agentId, toSeq) => store.transaction().execute((all) => truncate(all, agentId, toSeq)),
    erase: (agentId, parts) => store.transaction().execute((all) => erase(all, agentId, parts)),
    find: (agentId, query) => find(store, agentId, query),
    close: async () => {},
  };
}
