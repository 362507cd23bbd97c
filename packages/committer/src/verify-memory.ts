import type { Remembered, Replica } from "@quorate/memory";
import {
  type Assignment,
  type Check,
  invalid,
  type Shown,
  sameJson,
  stringify,
  valid,
} from "@quorate/protocol";
import { placeOf, type ReadyView } from "@quorate/validation";

/** What a job's memory must be, by this node's copy of history. */
export type Expected = {
  recent: Remembered[];
  checkRecalled(shown: readonly Shown[]): ReturnType<Replica["checkRecalled"]>;
};

/** Shares work that is under way or done. What failed is tried again. */
function once<Key, Value>(
  known: {
    get(key: Key): Promise<Value> | undefined;
    set(key: Key, value: Promise<Value>): void;
    delete(key: Key): void;
  },
  key: Key,
  work: () => Promise<Value>,
): Promise<Value> {
  const value = known.get(key) ?? work();
  known.set(key, value);
  value.catch(() => known.delete(key));
  return value;
}

const expectations = new WeakMap<Assignment, Promise<Expected>>();

/** A job's candidates all have the same short-term memory, and mostly recall alike, so each is read once. */
export function expectedOf(
  node: Parameters<typeof placeOf>[0],
  view: ReadyView,
  assignment: Assignment,
): Promise<Expected> {
  return once(expectations, assignment, async () => {
    const place = await placeOf(node, view, assignment);
    const checks = new Map<string, ReturnType<Replica["checkRecalled"]>>();
    return {
      recent: await node.replica.recent(place),
      checkRecalled: (shown) =>
        once(checks, stringify(shown), () => node.replica.checkRecalled(place, shown)),
    };
  });
}

export function compareRecent(shown: readonly Shown[], expected: readonly Shown[]): Check {
  const twinIn = (list: readonly Shown[], { seq, part }: Shown): Shown | undefined =>
    list.find((it) => it.seq === seq && it.part === part);
  for (const item of expected) {
    const twin = twinIn(shown, item);
    if (!twin) return invalid(`its short-term memory leaves out interaction ${item.seq}`);
    if (twin.digest !== item.digest) return invalid(`its short-term memory alters interaction ${item.seq}`);
  }
  const added = shown.find((item) => !twinIn(expected, item));
  if (added) return invalid(`its short-term memory adds interaction ${added.seq}`);
  return sameJson(shown, expected) ? valid : invalid("its short-term memory is repeated or out of order");
}
