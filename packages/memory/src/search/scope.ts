import type { Hash } from "viem";
import type { Store } from "./tables.ts";

export type Bounds = {
  fromSeq: number;
  toSeq: number;
  session?: Hash;
  hidden?(seq: number, part: number): boolean;
};

/** The part of a history that one search may see. */
export type Scope = {
  agentId: number;
  fromSeq: number;
  toSeq: number;
  /** About how many spans it holds. */
  size: number;
  /** The time of its last span. */
  endsAt: number;
  admits(seq: number, part: number, thread: number): boolean;
};

export async function scopeOf(store: Store, agentId: number, bounds: Bounds): Promise<Scope> {
  const { session, hidden } = bounds;
  const spans = store
    .selectFrom("search_spans")
    .select(["seq", "thread", "turn", "time"])
    .where("agent_id", "=", agentId)
    .where("seq", ">=", bounds.fromSeq)
    .where("seq", "<=", bounds.toSeq)
    .$if(session !== undefined, (query) => query.where("session", "=", session as Hash))
    .limit(1);
  const first = await spans.orderBy("seq").executeTakeFirst();
  const last = await spans.orderBy("seq", "desc").executeTakeFirst();
  if (!first || !last) return { agentId, fromSeq: 1, toSeq: 0, size: 0, endsAt: 0, admits: () => false };

  const only = session === undefined ? undefined : first.thread;
  return {
    agentId,
    fromSeq: first.seq,
    toSeq: last.seq,
    endsAt: last.time,
    size: 1 + (only === undefined ? last.seq - first.seq : last.turn - first.turn),
    admits: (seq, part, thread) =>
      seq >= first.seq && seq <= last.seq && (only === undefined || thread === only) && !hidden?.(seq, part),
  };
}
