/** Tells a member when work has waited long enough for it to lead. */
export type Turns = {
  /** Starts a pass over all that needs a leader. Work that the last pass did not ask about is forgotten. */
  begin(waitMs: number, now: number): void;
  isMine(work: string): boolean;
};

export function createTurns(): Turns {
  let previous = new Map<string, number>();
  let current = new Map<string, number>();
  let pass = { waitMs: 0, now: 0 };
  return {
    begin(waitMs, now) {
      [previous, current] = [current, new Map()];
      pass = { waitMs, now };
    },
    isMine(work) {
      const since = previous.get(work) ?? pass.now;
      current.set(work, since);
      return pass.now - since >= pass.waitMs;
    },
  };
}
