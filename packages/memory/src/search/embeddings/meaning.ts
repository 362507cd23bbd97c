import { setImmediate } from "node:timers/promises";
import { createLocks, type Logger } from "@quorate/host";
import { createCache, describeError, keepOnErasure, memo, QuorateError, sleep } from "@quorate/protocol";
import { CACHED_GENESIS } from "../query/genesis.ts";
import type { Store } from "../store/tables.ts";
import { adoptModel, embedSome } from "./backlog.ts";
import type { Embedder } from "./embedder.ts";
import { dot, type Vectors } from "./vectors.ts";

/** A question and the genesis spans, as the model sees them. `floor` is its cosine for unrelated texts. */
export type Reading = { question: Float32Array; genesis: Float32Array[]; floor: number };

/** Keeps the vectors up with the index in the background, so that indexing never waits for a model. */
export type Meaning = {
  wake(): void;
  /** Nothing while the model is loading or has failed. */
  read(agentId: number, question: string, genesis: readonly string[]): Promise<Reading | undefined>;
  embedded(): Promise<void>;
  close(): Promise<void>;
};

/** A model on disk loads within this time. A download carries on, and searches use keywords meanwhile. */
const LOAD_WAIT_MS = 5_000;
const RETRY_MS = 300_000;

/** A search may wait for one batch, so batches grow only while they take less than this. */
const BATCH_MS = 100;
const SMALLEST_BATCH = 4;
const LARGEST_BATCH = 256;

/** Some models give unrelated texts a cosine near 0 and others near 0.7, so each is measured on these. */
const UNRELATED = [
  "The train to the coast leaves at noon.",
  "She prefers her soup with less salt.",
  "Our database backup failed again.",
  "Owls hunt mice after dark.",
];

export function createMeaning(store: Store, vectors: Vectors, embedder: Embedder, log?: Logger): Meaning {
  const closing = new AbortController();
  const oneAtATime = createLocks<"backlog">();
  const known = keepOnErasure(createCache<Promise<Float32Array>>(CACHED_GENESIS));
  let model: { floor: Promise<number>; late: Promise<void> } | undefined;
  let failure: { error: QuorateError; retryAt: number } | undefined;
  let draining: Promise<void> | undefined;
  let wakes = 0;

  async function embed(texts: readonly string[]): Promise<Float32Array[]> {
    const embedded = await embedder.embed(
      texts.map((text) => text.toWellFormed()),
      closing.signal,
    );
    if (embedded.length !== texts.length || !embedded.every((vector) => vector.every(Number.isFinite))) {
      throw new Error("it did not give one finite vector for each text");
    }
    return embedded.map((vector) => {
      const length = Math.sqrt(dot(vector, vector)) || 1;
      return vector.map((value) => value / length);
    });
  }

  function load(): NonNullable<typeof model> {
    if (model) return model;
    const loaded = new AbortController();
    const floor = embed(UNRELATED).then(async (probes) => {
      await inTurn(() => adoptModel(store, vectors, embedder.name));
      const cosines = probes.flatMap((a, index) => probes.slice(index + 1).map((b) => dot(a, b)));
      return Math.min(0.95, cosines.reduce((a, b) => a + b) / cosines.length);
    });
    const late = sleep(LOAD_WAIT_MS, AbortSignal.any([loaded.signal, closing.signal]));
    model = { floor: floor.finally(() => loaded.abort()), late };
    return model;
  }

  /** All of this module's writes go through here, so that none starts after `close`. */
  function inTurn<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
    return oneAtATime("backlog", async () => (closing.signal.aborted ? undefined : task()));
  }

  /** Runs `task` unless the model failed lately. */
  async function attempt<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
    if (closing.signal.aborted || (failure && performance.now() < failure.retryAt)) return undefined;
    try {
      return await task();
    } catch (cause) {
      if (closing.signal.aborted) return undefined;
      const message = `The embedding model ${embedder.name} failed (${describeError(cause)}), so memory is searched by keywords only. Check the model's name and that it can be downloaded.`;
      if (!failure) log?.warn(message);
      failure = {
        error: new QuorateError("unavailable", message, { cause }),
        retryAt: performance.now() + RETRY_MS,
      };
      model = undefined;
      return undefined;
    }
  }

  async function drain(): Promise<void> {
    for (let count = SMALLEST_BATCH; ; await setImmediate()) {
      const start = performance.now();
      if (!(await inTurn(() => embedSome(store, vectors, embed, { count })))) return;
      const isQuick = performance.now() - start < BATCH_MS;
      count = isQuick ? Math.min(2 * count, LARGEST_BATCH) : Math.max(count / 2, SMALLEST_BATCH);
    }
  }

  function wake(): void {
    wakes++;
    draining ??= attempt(async () => {
      await load().floor;
      for (let seen = 0; seen !== wakes; ) {
        seen = wakes;
        await drain();
      }
    }).then(() => {
      draining = undefined;
    });
  }

  return {
    wake,
    read: (agentId, question, texts) =>
      attempt(async () => {
        wake();
        const { floor: loading, late } = load();
        const floor = await Promise.race([loading, late.then(() => setImmediate(undefined))]);
        if (floor === undefined) return undefined;
        await inTurn(() => embedSome(store, vectors, embed, { count: SMALLEST_BATCH, agentId }));
        const one = async (text: string) => (await embed([text]))[0] as Float32Array;
        const genesis: Float32Array[] = [];
        for (const text of texts) genesis.push(await memo(known, text, () => one(text)));
        return { question: await one(question), genesis, floor };
      }),
    async embedded() {
      wake();
      await draining;
      if (failure && !model) throw failure.error;
    },
    async close() {
      closing.abort();
      await inTurn(async () => {});
    },
  };
}
