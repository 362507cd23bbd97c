/** How often each fault and each lie took effect. */
export type Tally = { add(what: string): void; totals(): Record<string, number> };

export function createTally(): Tally {
  const counts = new Map<string, number>();
  return {
    add: (what) => void counts.set(what, (counts.get(what) ?? 0) + 1),
    totals: () => Object.fromEntries([...counts].sort(([a], [b]) => a.localeCompare(b))),
  };
}
