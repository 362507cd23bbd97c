// Each job reads much the same records as the last. Their text is still read from the store every time, so
// damage and erasure show at once, and only the parsing and hashing of text that was seen before is saved.
import { clearOnErasure, readJson } from "@quorate/protocol";
import type { z } from "zod";
import type { Store } from "./tables.ts";

const KEPT_CHARACTERS = 2 ** 21;

const caches = new WeakMap<
  Store,
  { values: Map<string, { schema: z.ZodType; value: unknown }>; characters: number }
>();

/** The same object for the same text, while it is in use. Nothing may change it. */
export function parsed<Schema extends z.ZodType>(
  store: Store,
  schema: Schema,
  text: string | null | undefined,
): z.output<Schema> | undefined {
  if (!text) return undefined;
  const cache = caches.get(store) ?? { values: clearOnErasure(new Map()), characters: 0 };
  caches.set(store, cache);
  const known = cache.values.get(text);
  if (known?.schema === schema) return known.value as z.output<Schema> | undefined;

  if (cache.characters > KEPT_CHARACTERS) {
    cache.values.clear();
    cache.characters = 0;
  }
  const value = readJson(schema, text);
  cache.values.set(text, { schema, value });
  cache.characters += text.length;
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
