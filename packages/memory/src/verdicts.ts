import { REQUEST_PART, requestOf, type Verdict } from "@quorate/protocol";
import { sql } from "kysely";
import type { Address } from "viem";
import { forgottenAt, isInScope, type Place, requireIntact } from "./place.ts";
import { withBodies } from "./records.ts";
import { HAS_VERDICT, type Store } from "./tables.ts";

/** A verdict in history. It is on chain for anyone to read, except for `key`. */
export type PastVerdict = {
  seq: number;
  time: number;
  epoch: number;
  asker: Address;
  verdict: Verdict;
  /** The key as it was written. It is there only if the place could recall it, and it rests on no grant. */
  key?: string;
};

/** The `last` verdicts within the reach of memory, and those of the interactions in `seqs`. Oldest first. */
export async function readVerdicts(
  store: Store,
  place: Place,
  { last, seqs }: { last: number; seqs: readonly number[] },
): Promise<PastVerdict[]> {
  const { agentId, basis, session, definition } = place;
  const query = store
    .selectFrom("records")
    .selectAll()
    .where("agent_id", "=", agentId)
    .where(sql.raw<boolean>(HAS_VERDICT))
    .where("seq", ">=", definition.memoryFrom)
    .where("seq", "<=", basis)
    .orderBy("seq", "desc");
  const newest = await query.limit(last).execute();
  const others = seqs.filter((seq) => !newest.some((row) => row.seq === seq));
  const older = others.length > 0 ? await query.where("seq", "in", others).execute() : [];
  const forgotten = await forgottenAt(store, place);

  const verdicts: PastVerdict[] = [];
  for (const stored of await withBodies(store, agentId, [...newest, ...older].reverse())) {
    const { seq } = stored;
    const record = await requireIntact(store, place, stored, [REQUEST_PART]);
    const { job, epoch, asker, verdict, parts } = record.header;
    const isOpen = !forgotten.has(seq) && !parts[REQUEST_PART]?.grants;
    const isReached = definition.memory.recall > 0 || record.header.session === session;
    const key =
      isOpen && isReached && isInScope(place, record.header) ? requestOf(record)?.proposal?.key : undefined;
    if (verdict) verdicts.push({ seq, time: job.pin.timestamp, epoch, asker, verdict, ...(key && { key }) });
  }
  return verdicts;
}
