import { createCache, memo } from "@quorate/protocol";
import type { Placed } from "../store/rows.ts";
import { spansOf } from "../text/spans.ts";

/** Genesis memory as spans. It comes with each search and is never stored, since a definition may change. */
export type Genesis = (items: readonly string[]) => (Placed & { text: string })[];

export const CACHED_GENESIS = 2_000;

export function createGenesis(): Genesis {
  const known = createCache<ReturnType<typeof spansOf>>(CACHED_GENESIS);
  return (items) =>
    items.flatMap((text, part) =>
      memo(known, text, () => spansOf({ seq: 0, part, text })).map((span) => ({
        ...span,
        part,
        // Items lend nothing to each other, so each is a session of its own.
        thread: -1 - part,
        turn: span.piece,
        time: 0,
      })),
    );
}
