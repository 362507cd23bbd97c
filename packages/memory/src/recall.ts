import { MAX_RECORDS, RESPONSE_PART, sameJson, textOf } from "@quorate/protocol";
import { grantsInHistory, partsUnder } from "./grants.ts";
import { labelsOf, type MemoryItem, type Remembered } from "./item.ts";
import { askedIn, forgottenAt, type Place } from "./place.ts";
import { resolve, withinLimits } from "./recalled.ts";
import { readBySeq, type Stored } from "./records.ts";
import { corrects, type Passage, type Search, type Query as SearchQuery } from "./search/index.ts";
import { termsOf } from "./search/text/terms.ts";
import type { Store } from "./tables.ts";

/** `agentName` is the speaker of the agent's own words. `recent` is left out, as the lobe has it already. */
export type Query = { text: string; agentName: string; recent: readonly Remembered[] };

const INDEX_BATCH = 8 * MAX_RECORDS;

function passagesOf({ seq, record }: Stored, agentName: string): Passage[] {
  return (record?.parts ?? []).flatMap((part, index) => {
    const author = part && labelsOf(part)?.author;
    if (!record || !part || !author) return [];
    const { session, job, parts } = record.header;
    const speaker = author === "agent" ? agentName : author;
    return {
      seq,
      part: index,
      session,
      speaker,
      time: job.pin.timestamp,
      text: textOf(part),
      grants: parts[index]?.grants,
    };
  });
}

/** Indexes the history up to the basis. Hold the agent's lock, as erasure and rewinding do. */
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
  const own = memory.scope === "asker" ? (await askedIn(store, place)).add(0) : undefined;
  const isLeftOut = (seq: number, part: number): boolean =>
    own?.has(seq) === false || forgotten.has(seq) || leftOut.has(`${seq}/${part}`);

  async function find(wanted: Omit<SearchQuery, "toSeq" | "limit">): Promise<Remembered[]> {
    // Some may be too long for what is left of the tokens.
    const bounds = { toSeq: basis, limit: 2 * memory.recall, ...(memory.scope === "session" && { session }) };
    const resolved = await resolve(store, place, await search.find(agentId, { ...wanted, ...bounds }));
    return resolved.filter((it) => typeof it !== "string");
  }

  const { threshold } = memory;
  const found = await find({ text: query.text, fromSeq: memoryFrom, genesis, threshold, hidden: isLeftOut });
  const answer = closestTo(query.text, [...found, ...query.recent]);
  if (!answer || answer.seq >= Math.min(basis, await search.lastChange(agentId)))
    return withinLimits(found, memory);

  // A correction may be in other words than the question's, so it is looked for in those of what it corrects.
  const later = await find({
    text: answer.text,
    fromSeq: Math.max(memoryFrom, answer.seq + 1),
    genesis: [],
    threshold: 0,
    hidden: (seq, part) => part === RESPONSE_PART || isLeftOut(seq, part),
  });
  const corrections = later
    .filter(({ item }) => corrects(item.text, answer.text))
    .sort((a, b) => b.item.seq - a.item.seq)
    // Anyone who may ask can write one, so they never take all the room.
    .slice(0, Math.ceil(memory.recall / 3));
  const others = found.filter((it) => !corrections.some(({ shown }) => sameJson(shown, it.shown)));
  return withinLimits([...corrections, ...others], memory);
}

/** The statement that has most of a question's words, if any has one. */
function closestTo(question: string, remembered: readonly Remembered[]): MemoryItem | undefined {
  const wanted = new Set(termsOf(question).keys());
  const scored = remembered
    .filter(({ item }) => item.kind === "evidence" && !/[?？]\s*$/.test(item.text))
    .map(({ item }) => ({ item, shared: wanted.intersection(termsOf(item.text)).size }));
  return scored.filter(({ shared }) => shared > 0).sort((a, b) => b.shared - a.shared)[0]?.item;
}
