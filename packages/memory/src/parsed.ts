// Each job reads much the same records as the last. Their text is still read from the store every time, so
// damage and erasure show at once, and only the parsing and hashing of text that was seen before is saved.
import { clearOnErasure, memo, readJson } from "@quorate/protocol";
import { LRUCache } from "lru-cache";
import type { z } from "zod";
import type { Store } from "./tables.ts";

/** Room for the short-term memory of some 64 sessions. */
const KEPT_CHARACTERS = 3 * 2 ** 20;

type Kept = { text: string; value: unknown };

const caches = new WeakMap<Store, LRUCache<string, Kept>>();

/**
 * The same object for the same text, while it is in use. Nothing may change it. `key` says where the text is from,
 * and always goes with one schema.
 */
export function parsed<Schema extends z.ZodType>(
  store: Store,
  schema: Schema,
  key: string,
  text: string | null | undefined,
): z.output<Schema> | undefined {
  if (!text) return undefined;
  const cache = memo(caches, store, () => clearOnErasure(new LRUCache({ maxSize: KEPT_CHARACTERS })));
  const known = cache.get(key);
  if (known?.text === text) return known.value as z.output<Schema> | undefined;

  const value = readJson(schema, text);
  cache.set(key, { text, value }, { size: text.length });
  return value;
}

/** `derive`, worked out once for each object that {@link parsed} gave. */
export function derived<Source extends object, Value>(
  derive: (source: Source) => Value,
): (source: Source) => Value {
  const values = new WeakMap<Source, Value>();
  return (source) => {
    if (!values.has(source)) values.set(source, derive(source));
    return values.get(source) as Value;
  };
}
