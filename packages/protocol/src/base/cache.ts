import { LRUCache } from "lru-cache";

export type Cache<Value extends {}> = LRUCache<string, Value>;

type Clearable = { clear(): void };

const erasable = new Set<WeakRef<Clearable>>();
const collected = new FinalizationRegistry<WeakRef<Clearable>>((reference) => erasable.delete(reference));
const exempt = new WeakSet<Clearable>();

/** Has a collection emptied whenever this process erases a revoked grant. */
export function clearOnErasure<Collection extends Clearable>(collection: Collection): Collection {
  const reference = new WeakRef(collection);
  erasable.add(reference);
  collected.register(collection, reference);
  return collection;
}

/** Exempts a cache that holds nothing from a source, and whose loss would reset a limit or repeat an effect. */
export function keepOnErasure<Collection extends Clearable>(cache: Collection): Collection {
  exempt.add(cache);
  return cache;
}

export function clearCaches(): void {
  for (const reference of erasable) {
    const collection = reference.deref();
    if (collection && !exempt.has(collection)) collection.clear();
  }
}

/**
 * Holds at most `max` values, each for at most `ttl` milliseconds. The least recently used makes room, and a
 * revocation empties it.
 */
export function createCache<Value extends {}>(max: number, ttl?: number): Cache<Value> {
  return clearOnErasure(new LRUCache({ max, ttl }));
}

/** A cache, a `Map` or a `WeakMap`. */
type Entries<Key, Value> = {
  get(key: Key): Value | undefined;
  set(key: Key, value: NoInfer<Value>): unknown;
  delete(key: Key): unknown;
};

/** The value under `key`, which is made if there is none. A promise that rejects is not kept. */
export function memo<Key, Value>(entries: Entries<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  const known = entries.get(key);
  if (known !== undefined) return known;
  const value = make();
  entries.set(key, value);
  if (value instanceof Promise) value.catch(() => entries.get(key) === value && entries.delete(key));
  return value;
}

/** Callers with one key share the run that is under way. Its result is not kept. */
export function singleFlight<Key, Result>(
  running: Map<Key, Promise<Result>>,
  key: Key,
  run: () => Promise<Result>,
): Promise<Result> {
  return memo(running, key, () => run().finally(() => running.delete(key)));
}

/** Loads on the first call, and again only after a failure. */
export function lazy<Args extends unknown[], Value>(
  load: (...args: Args) => Promise<Value>,
): (...args: Args) => Promise<Value> {
  const loaded = new Map<"value", Promise<Value>>();
  return (...args) => memo(loaded, "value", () => load(...args));
}
