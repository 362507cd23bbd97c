import {
  type Definition,
  type Header,
  hashPart,
  hashRecord,
  type MemorySettings,
  QuorateError,
  REQUEST_PART,
  RESPONSE_PART,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { type Remembered, remember } from "./item.ts";
import { markDamaged, type Stored, withBodies } from "./records.ts";
import type { Store } from "./tables.ts";

const SPOKEN_PARTS = [REQUEST_PART, RESPONSE_PART];

/** Where in an agent's history a job stands. */
export type Place = { agentId: number; session: Hash; basis: number; definition: Definition };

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

export async function readRecent(store: Store, place: Place): Promise<Remembered[]> {
  const { agentId, session, basis, definition } = place;
  const rows = await store
    .selectFrom("records")
    .selectAll()
    .where("agent_id", "=", agentId)
    .where("session", "=", session)
    .where("seq", ">=", definition.memoryFrom)
    .where("seq", "<=", basis)
    .orderBy("seq", "desc")
    .limit(definition.memory.recent)
    .execute();

  const interactions = [];
  for (const stored of await withBodies(store, agentId, rows.reverse())) {
    const spoken = spokenIn(stored);
    if (!spoken) {
      await markDamaged(store, agentId, stored.seq);
      const message = `This node's copy of interaction ${stored.seq} is damaged. It will fetch another.`;
      throw new QuorateError("corrupt", message);
    }
    interactions.push(spoken);
  }
  return shortTermMemory(interactions, definition.memory).flatMap(({ items }) => items);
}

/** Checks the hashes again, or a damaged store would make this node accuse honest ones. */
function spokenIn({ seq, hash, record }: Stored): { header: Header; items: Remembered[] } | undefined {
  if (!record || hashRecord(record) !== hash) return undefined;
  const { header, parts } = record;
  const items: Remembered[] = [];
  for (const index of SPOKEN_PARTS) {
    const part = parts[index];
    if (!part || hashPart(part) !== header.parts[index]?.hash) return undefined;
    items.push(remember(seq, header, index, part));
  }
  return { header, items };
}
