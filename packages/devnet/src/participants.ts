import { ORCHESTRATOR_KEY } from "@quorate/home/keys";

/** Who makes up the local network. Each name is that of a key, and of a store if it is a node's. */
export const participants = {
  people: ["owner", "alice"],
  committers: ["committer-1", "committer-2", "committer-3", "committer-4", "committer-5"],
  executors: ["executor-1", "executor-2", "executor-3"],
  relayer: "relayer",
  orchestrator: ORCHESTRATOR_KEY,
} as const;

export const everyone: readonly string[] = Object.values(participants).flat();

export const THRESHOLD = 3;

/** Whether requests are still answered when these nodes are down. */
export function canDoWithout(down: ReadonlySet<string>): boolean {
  const up = (names: readonly string[]): number => names.filter((name) => !down.has(name)).length;
  return (
    up(participants.committers) >= THRESHOLD &&
    up(participants.executors) > participants.executors.length / 2 &&
    !down.has(participants.relayer)
  );
}
