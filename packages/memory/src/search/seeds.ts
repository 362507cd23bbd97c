import type { Scored } from "./bm25.ts";
import type { Period } from "./dates.ts";
import type { Scope } from "./scope.ts";
import type { Key } from "./spans.ts";
import type { Store } from "./tables.ts";

const BEST = 40;
const FEW = 10;

/**
 * The spans worth reading, out of all that match. The best scores alone would do until a question has been
 * asked often: then its copies and its answers fill every place, so statements have places of their own.
 */
export function chooseSeeds(scored: readonly Scored[], limit: number): Key[] {
  const stated = scored.filter(({ stated }) => stated);
  const half = (stated[0]?.score ?? 0) / 2;
  const earliest = stated.filter(({ score }) => score >= half).sort((a, b) => a.seq - b.seq);
  return [...distinct(scored, Math.max(BEST, limit)), ...distinct(stated, BEST), ...distinct(earliest, FEW)];
}

/** The best matches from a period, and how it began, for a question such as "What happened on 3 May?". */
export async function seedsDuring(store: Store, scope: Scope, period: Period, scored: readonly Scored[]) {
  const during = store
    .selectFrom("search_spans")
    .select(["seq", "part", "piece", "thread"])
    .where("agent_id", "=", scope.agentId)
    .where("time", ">=", period.from)
    .where("time", "<", period.to);
  const opening = await during.orderBy("time").orderBy("seq").limit(FEW).execute();
  const last = await during.orderBy("time", "desc").orderBy("seq", "desc").limit(1).executeTakeFirst();
  const [first] = opening;
  if (!first || !last) return [];
  const matching = scored.filter(({ seq }) => seq >= first.seq && seq <= last.seq);
  return [
    ...distinct(matching, FEW),
    ...opening.filter(({ seq, part, thread }) => scope.admits(seq, part, thread)),
  ];
}

function distinct(spans: readonly Scored[], count: number): Scored[] {
  const firsts = new Map<number, Scored>();
  for (const span of spans) {
    if (firsts.size >= count) break;
    if (!firsts.has(span.fingerprint)) firsts.set(span.fingerprint, span);
  }
  return [...firsts.values()];
}
