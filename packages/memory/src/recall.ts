import { MAX_RECORDS, textOf } from "@quorate/protocol";
import { grantsInHistory, partsUnder } from "./grants.ts";
import { labelsOf, type Remembered } from "./item.ts";
import { forgottenAt, type Place } from "./place.ts";
import { resolve, withinLimits } from "./recalled.ts";
import { readBySeq, type Stored } from "./records.ts";
import type { Passage, Search } from "./search/index.ts";
import type { Store } from "./tables.ts";

/** `agentName` is the speaker of the agent's own words. `recent` is left out, as the lobe has it already. */
export type Query = { text: string; agentName: string; recent: readonly Remembered[] };

const INDEX_BATCH = 8 * MAX_RECORDS;

function passagesOf({ seq, record }: Stored, agentName: string): Passage[] {
  return (record?.parts ?? []).flatMap((part, index) => {
    const author = part && labelsOf(part)?.author;
    if (!record || !part || !author) return [];
    const { session, job } = record.header;
    const speaker = author === "agent" ? agentName : author;
    return { seq, part: index, session, speaker, time: job.pin.timestamp, text: textOf(part) };
  });
}

/** Indexes the history up to the basis. No erasure or rewind may run meanwhile. */
export async function indexTo(store: Store, search: Search, place: Place, agentName: string): Promise<void> {
  const { agentId, basis } = place;
  for (let done = await search.indexedTo(agentId); done < basis; done += INDEX_BATCH) {
    const seqs = Array.from({ length: Math.min(INDEX_BATCH, basis - done) }, (_, index) => done + index + 1);
    const stored = await readBySeq(store, agentId, seqs);
    const passages = stored.flatMap((it) => passagesOf(it, agentName));
    await search.add(agentId, passages, done + seqs.length);
  }
}

/** Long-term memory: the most relevant of what the place may see. */
export async function recall(
  store: Store,
  search: Search,
  place: Place,
  query: Query,
): Promise<Remembered[]> {
  const { agentId, basis, session, definition, isHidden } = place;
  const { memory, memoryFrom, genesis } = definition;
  const forgotten = await forgottenAt(store, place);
  const gated = await partsUnder(store, (await grantsInHistory(store, agentId)).filter(isHidden));
  const left = [...gated.filter((key) => key.agentId === agentId), ...query.recent.map(({ item }) => item)];
  const leftOut = new Set(left.map(({ seq, part }) => `${seq}/${part}`));

  const found = await search.find(agentId, {
    text: query.text,
    fromSeq: memoryFrom,
    toSeq: basis,
    ...(memory.scope === "session" && { session }),
    genesis,
    threshold: memory.threshold,
    // Some may be too long for what is left of the tokens.
    limit: 2 * memory.recall,
    hidden: (seq, part) => forgotten.has(seq) || leftOut.has(`${seq}/${part}`),
  });
  const resolved = await resolve(store, place, found);
  return withinLimits(
    resolved.filter((it) => typeof it !== "string"),
    memory,
  );
}
