import { stringify } from "../base/encoding.ts";

/** The most that a record may take as JSON. Three of them fit in one call. */
export const MAX_RECORD_BYTES = 4 * 2 ** 20;

export function bytesOf(value: unknown): number {
  return new TextEncoder().encode(stringify(value)).length;
}

/** Askers choose how large a request is, and a caller drops an answer that is too large or too slow. */
const PAGE_LENGTH = 2 * 2 ** 20;

/** The first of `items`, and as many after it as fit in one answer. */
export function firstPage<Item>(items: readonly Item[]): Item[] {
  let length = 0;
  const over = items.findIndex((item, index) => {
    length += stringify(item).length;
    return index > 0 && length > PAGE_LENGTH;
  });
  return items.slice(0, over === -1 ? undefined : over);
}
