import { createCache } from "@quorate/protocol";
import { type Placed, readAround } from "../store/rows.ts";
import type { Scope, Store } from "../store/tables.ts";
import { compareKeys, idOf, type Key } from "../text/spans.ts";
import { REACH } from "./rank.ts";

/** Reads spans with their neighbours. One search after another wants much the same ones, so they are kept. */
export type Neighbours = {
  /** The spans at `seeds`, and those within `REACH` turns of them. Some may be outside `scope`. */
  read(scope: Scope, seeds: readonly Key[]): Promise<Placed[]>;
  /** Call it once spans have been removed. */
  clear(): void;
};

/** The spans around a seed, as far as interaction `toSeq`. That is infinite once no more can come. */
type Neighbourhood = { spans: Placed[]; toSeq: number };

const KEPT = 2_048;

/** Another process on the same store may have rewound it. That can only misrank, and not for longer than this. */
const KEEP_MS = 60_000;

export function createNeighbours(store: Store): Neighbours {
  const cache = createCache<Neighbourhood>(KEPT, KEEP_MS);
  let clearings = 0;

  return {
    clear() {
      clearings++;
      cache.clear();
    },

    async read({ agentId, toSeq }, seeds) {
      const found = new Set<Placed>();
      const missing = new Map<string, Key>();
      for (const seed of seeds) {
        const known = cache.get(`${agentId} ${idOf(seed)}`);
        if (known && known.toSeq >= toSeq) for (const span of known.spans) found.add(span);
        else missing.set(idOf(seed), seed);
      }

      const before = clearings;
      const fresh = await readAround(store, agentId, [...missing.values()], REACH);
      const threads = Map.groupBy(fresh, ({ thread }) => thread);
      for (const seed of clearings === before ? fresh.filter((it) => missing.has(idOf(it))) : []) {
        const spans =
          threads.get(seed.thread)?.filter(({ turn }) => Math.abs(turn - seed.turn) <= REACH) ?? [];
        const isWhole = spans.some(({ turn }) => turn === seed.turn + REACH);
        cache.set(`${agentId} ${idOf(seed)}`, { spans, toSeq: isWhole ? Infinity : toSeq });
      }
      // The order settles ties, so it must not depend on what was kept.
      return [...found, ...fresh]
        .sort(compareKeys)
        .filter((it, at, all) => at === 0 || compareKeys(all[at - 1] as Key, it) !== 0);
    },
  };
}
