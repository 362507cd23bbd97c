// What long-term memory may hold. An executor builds it by these rules and a committer checks it by them.
// How it was ranked is no part of them.
import {
  type Check,
  countTokens,
  invalid,
  REQUEST_PART,
  type Shown,
  sameJson,
  valid,
} from "@quorate/protocol";
import { type Reference, type Remembered, rememberGenesis, rememberPart } from "./item.ts";
import { forgottenAt, isInScope, type Place, requireIntact } from "./place.ts";
import { readBySeq, type Stored } from "./records.ts";
import type { Store } from "./tables.ts";

/** For each reference, the item that it points at, or why the place may not recall it. */
export async function resolve(
  store: Store,
  place: Place,
  references: readonly Reference[],
): Promise<(Remembered | string)[]> {
  const { agentId, basis, definition, isHidden } = place;
  const forgotten = await forgottenAt(store, place);
  const seqs = references.map(({ seq }) => seq).filter((seq) => seq >= definition.memoryFrom && seq <= basis);
  const stored = new Map((await readBySeq(store, agentId, seqs)).map((it): [number, Stored] => [it.seq, it]));

  async function one(reference: Reference): Promise<Remembered | string> {
    const { seq, part: index } = reference;
    if (seq === 0) return rememberGenesis(reference, definition) ?? "is not in the genesis memory";
    const found = stored.get(seq);
    if (!found) return "is not in this agent's history, or not within the reach of its memory";
    if (forgotten.has(seq)) return "was forgotten";

    const record = await requireIntact(store, place, found, [REQUEST_PART, index]);
    const { header } = record;
    if (!isInScope(place, header)) return `is from another ${definition.memory.scope}`;
    if (header.parts[index]?.grants?.some(isHidden))
      return "rests on a grant that does not cover this request";
    return rememberPart(reference, record) ?? "is nothing that was said or read";
  }

  const resolved: (Remembered | string)[] = [];
  for (const reference of references) resolved.push(await one(reference));
  return resolved;
}

/** The best items that fit the limits. One that is too long makes way for shorter ones after it. */
export function withinLimits(
  ranked: readonly Remembered[],
  { recall, recallTokens }: { recall: number; recallTokens: number },
): Remembered[] {
  const kept: Remembered[] = [];
  let left = recallTokens;
  for (const remembered of ranked) {
    const tokens = countTokens(remembered.item.text);
    if (kept.length === recall || tokens > left) continue;
    kept.push(remembered);
    left -= tokens;
  }
  return kept;
}

/** Checks where each snippet came from, and gives the items if all are true. */
export async function checkRecalled(
  store: Store,
  place: Place,
  shown: readonly Shown[],
): Promise<{ check: Check; recalled: Remembered[] }> {
  const recalled: Remembered[] = [];
  for (const [index, found] of (await resolve(store, place, shown)).entries()) {
    const claimed = shown[index];
    const what = claimed?.seq ? `what it recalled of interaction ${claimed.seq}` : "what it recalled";
    if (typeof found === "string") return { check: invalid(`${what} ${found}`), recalled };
    if (!sameJson(found.shown, claimed)) return { check: invalid(`${what} is not what was said`), recalled };
    recalled.push(found);
  }
  const fits = withinLimits(recalled, place.definition.memory).length === recalled.length;
  return { check: fits ? valid : invalid("it recalled more than the definition allows"), recalled };
}
