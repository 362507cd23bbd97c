import type { Scored } from "../keywords/bm25.ts";
import type { Scope, Store } from "../store/tables.ts";
import type { Period } from "../text/dates.ts";
import type { Key } from "../text/spans.ts";

const BEST = 30;
const FEW = 10;

/**
 * The spans worth reading, out of all that match. The best scores alone would do until a question has been
 * asked often: then its copies and its answers fill every place, so statements have places of their own.
 */
export function chooseSeeds(scored: readonly Scored[], limit: number): Key[] {
  const stated = scored.filter(({ span }) => span.stated);
  const half = stated.reduce((most, { score }) => Math.max(most, score), 0) / 2;
  const earliest = stated.filter(({ score }) => score >= half).reverse();
  return [...best(scored, Math.max(BEST, limit)), ...best(stated, BEST), ...best(earliest, FEW, () => 1)];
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
  const matching = scored.filter(({ span }) => span.seq >= first.seq && span.seq <= last.seq);
  return [
    ...best(matching, FEW),
    ...opening.filter(({ seq, part, thread }) => scope.admits(seq, part, thread)),
  ];
}

/** The `count` best, with no two copies of one text. Of equals, it takes those that come first. */
function best(scored: readonly Scored[], count: number, worth = ({ score }: Scored): number => score): Key[] {
  const top: Scored[] = [];
  for (const each of scored) {
    const last = top[count - 1];
    if (last && worth(each) <= worth(last)) continue;
    if (top.some(({ span }) => span.fingerprint === each.span.fingerprint)) continue;
    top.splice(top.findLastIndex((other) => worth(other) >= worth(each)) + 1, 0, each);
    if (last) top.pop();
  }
  return top.map(({ span }) => span);
}
