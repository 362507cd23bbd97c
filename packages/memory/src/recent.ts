import { type Header, type MemorySettings, REQUEST_PART, RESPONSE_PART } from "@quorate/protocol";
import { type Remembered, rememberPart } from "./item.ts";
import { forgottenAt, type Place, requireIntact } from "./place.ts";
import { withBodies } from "./records.ts";
import type { Store } from "./tables.ts";

const SPOKEN_PARTS = [REQUEST_PART, RESPONSE_PART];

/** The last interactions that fit the limits, with no gap between them and the present. Oldest first. */
export function shortTermMemory<Interaction extends { header: Pick<Header, "parts"> }>(
  session: readonly Interaction[],
  { recent, recentTokens }: Pick<MemorySettings, "recent" | "recentTokens">,
): Interaction[] {
  const kept: Interaction[] = [];
  let tokens = 0;
  for (const interaction of session.toReversed().slice(0, recent)) {
    for (const index of SPOKEN_PARTS) tokens += interaction.header.parts[index]?.tokens ?? 0;
    if (tokens > recentTokens) break;
    kept.unshift(interaction);
  }
  return kept;
}

/** What is forgotten or hidden keeps its place in the window, and is left out. */
export async function readRecent(store: Store, place: Place): Promise<Remembered[]> {
  const { agentId, session, askerScope, basis, definition, isHidden } = place;
  const rows = await store
    .selectFrom("records")
    .selectAll()
    .where("agent_id", "=", agentId)
    .where("session", "=", session)
    .$if(definition.memory.scope === "asker", (query) => query.where("asker_scope", "=", askerScope))
    .where("seq", ">=", definition.memoryFrom)
    .where("seq", "<=", basis)
    .orderBy("seq", "desc")
    .limit(definition.memory.recent)
    .execute();

  const interactions = [];
  for (const stored of await withBodies(store, agentId, rows.reverse())) {
    interactions.push({ seq: stored.seq, ...(await requireIntact(store, place, stored, SPOKEN_PARTS)) });
  }
  const forgotten = await forgottenAt(store, place);
  return shortTermMemory(interactions, definition.memory)
    .filter(({ seq }) => !forgotten.has(seq))
    .flatMap(({ seq, ...record }) =>
      SPOKEN_PARTS.flatMap((part) => rememberPart({ seq, part }, record) ?? []),
    )
    .filter(({ grants }) => !grants.some(isHidden));
}
