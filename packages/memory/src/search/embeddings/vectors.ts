import { batches, type Scope, type Store } from "../store/tables.ts";
import { idOf, type Key } from "../text/spans.ts";

export type Embedded = Key & { thread: number; stated: boolean; vector: Float32Array };

/**
 * Where vectors are kept and compared. Nothing else knows how, so a database that has a vector index can supply
 * its own. Each call takes the store, which may be a transaction. Vectors have length 1.
 */
export type Vectors = {
  put(store: Store, agentId: number, spans: readonly Embedded[]): Promise<void>;
  remove(store: Store, agentId: number, keys: readonly Key[]): Promise<void>;
  clear(store: Store): Promise<void>;
  /** About the `count` nearest statements, and as many other spans, which must not crowd them out. */
  nearest(store: Store, scope: Scope, vector: Float32Array, count: number): Promise<Key[]>;
  /** By {@link idOf}, for those of `keys` that have a vector. */
  cosines(
    store: Store,
    agentId: number,
    keys: readonly Key[],
    vector: Float32Array,
  ): Promise<Map<string, number>>;
};

/** A row of sketches covers this many interactions, and a scan holds this many rows at once. */
const BLOCK = 64;
const PAGE = 128;

/** A sketch is 32-bit words: seq, part, piece, thread and stated, then the sign of each dimension. */
const HEAD = 5;

type Near = Key & { distance: number };

/** For any SQL database: scans one bit for each dimension to find neighbours, and keeps one byte to score them. */
export const plainVectors: Vectors = {
  async put(store, agentId, spans) {
    for (const [block, inBlock] of Map.groupBy(spans, ({ seq }) => blockOf(seq))) {
      const rows = inBlock.map(({ seq, part, piece, vector }) => ({
        agent_id: agentId,
        seq,
        part,
        piece,
        vector: quantize(vector),
      }));
      for (const batch of batches(rows)) await store.insertInto("search_vectors").values(batch).execute();
      const sketches = inBlock.map(({ seq, part, piece, thread, stated, vector }) =>
        bytesOf(Uint32Array.of(seq, part, piece, thread, Number(stated), ...signsOf(vector))),
      );
      await rewrite(store, agentId, block, (entries) => Buffer.concat([entries, ...sketches]));
    }
  },

  async remove(store, agentId, keys) {
    for (const { seq, part, piece } of keys) {
      const row = await store
        .deleteFrom("search_vectors")
        .where((where) => where.and({ agent_id: agentId, seq, part, piece }))
        .returning("vector")
        .executeTakeFirst();
      if (!row) continue;
      const width = HEAD + Math.ceil(row.vector.length / 32);
      await rewrite(store, agentId, blockOf(seq), (entries) => {
        const words = wordsOf(entries);
        const at = words.findIndex(
          (word, at) => at % width === 0 && word === seq && words[at + 1] === part && words[at + 2] === piece,
        );
        return at < 0
          ? entries
          : Buffer.concat([entries.subarray(0, 4 * at), entries.subarray(4 * (at + width))]);
      });
    }
  },

  async clear(store) {
    await store.deleteFrom("search_vectors").execute();
    await store.deleteFrom("search_sketches").execute();
  },

  async nearest(store, scope, vector, count) {
    const signs = signsOf(vector);
    const [statements, others]: [Near[], Near[]] = [[], []];
    const last = blockOf(scope.toSeq);
    for (let block = blockOf(scope.fromSeq); block <= last; block += PAGE) {
      const rows = await store
        .selectFrom("search_sketches")
        .select("entries")
        .where("agent_id", "=", scope.agentId)
        .where("block", ">=", block)
        .where("block", "<=", Math.min(last, block + PAGE - 1))
        .execute();
      for (const { entries } of rows) {
        const words = wordsOf(entries);
        for (let at = 0; at < words.length; at += HEAD + signs.length) {
          const distance = hamming(signs, words, at + HEAD);
          const best = words[at + HEAD - 1] ? statements : others;
          if (distance >= (best[count - 1]?.distance ?? Number.POSITIVE_INFINITY)) continue;
          const [seq = 0, part = 0, piece = 0, thread = 0] = words.subarray(at, at + HEAD);
          if (!scope.admits(seq, part, thread)) continue;
          best.splice(best.findLastIndex((near) => near.distance <= distance) + 1, 0, {
            seq,
            part,
            piece,
            distance,
          });
          if (best.length > count) best.pop();
        }
      }
    }
    return [...statements, ...others];
  },

  async cosines(store, agentId, keys, vector) {
    const cosines = new Map<string, number>();
    const wanted = new Set(keys.map(idOf));
    if (wanted.size === 0) return cosines;
    const rows = await store
      .selectFrom("search_vectors")
      .select(["seq", "part", "piece", "vector"])
      .where("agent_id", "=", agentId)
      .where("seq", "in", [...new Set(keys.map(({ seq }) => seq))])
      .where("piece", "in", [...new Set(keys.map(({ piece }) => piece))])
      .execute();
    for (const row of rows.filter((each) => wanted.has(idOf(each)))) {
      const stored = new Int8Array(row.vector);
      cosines.set(idOf(row), dot(stored, vector) / (Math.sqrt(dot(stored, stored)) || 1));
    }
    return cosines;
  },
};

export function dot(a: Float32Array | Int8Array, b: Float32Array | Int8Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

function blockOf(seq: number): number {
  return Math.floor(seq / BLOCK);
}

async function rewrite(
  store: Store,
  agentId: number,
  block: number,
  edit: (entries: Uint8Array) => Uint8Array,
) {
  const row = await store
    .deleteFrom("search_sketches")
    .where((where) => where.and({ agent_id: agentId, block }))
    .returning("entries")
    .executeTakeFirst();
  const entries = edit(row?.entries ?? new Uint8Array());
  if (entries.length === 0) return;
  await store.insertInto("search_sketches").values({ agent_id: agentId, block, entries }).execute();
}

function quantize(vector: Float32Array): Uint8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return bytesOf(new Int8Array(vector.map((value) => Math.round((127 * value) / largest))));
}

function signsOf(vector: Float32Array): Uint32Array {
  return Uint32Array.from({ length: Math.ceil(vector.length / 32) }, (_, word) =>
    vector.subarray(32 * word, 32 * word + 32).reduce((bits, value) => (bits << 1) | Number(value > 0), 0),
  );
}

function hamming(signs: Uint32Array, words: Uint32Array, from: number): number {
  let distance = 0;
  for (let at = 0; at < signs.length; at++) {
    let bits = (signs[at] as number) ^ (words[from + at] as number);
    bits -= (bits >>> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    distance += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return distance;
}

function bytesOf({ buffer }: Uint32Array | Int8Array): Uint8Array {
  return new Uint8Array(buffer);
}

/** A driver's buffer need not be aligned. */
function wordsOf(bytes: Uint8Array): Uint32Array {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}
