import { shareNextRun } from "@quorate/protocol";
import type { Kysely } from "kysely";

/**
 * Group commit: changes that are made together, or while a commit is under way, share the next transaction. Each is
 * all or nothing, and one that fails takes no other with it.
 */
export function groupCommits<Tables, Change>(
  store: Kysely<Tables>,
  write: (transaction: Kysely<Tables>, change: Change) => Promise<unknown>,
): (change: Change) => Promise<void> {
  const waiting: { change: Change; settle(committed: Promise<void>): void }[] = [];

  const commit = (changes: Change[]): Promise<void> =>
    store.transaction().execute(async (transaction) => {
      for (const change of changes) await write(transaction, change);
    });

  const commitWaiting = shareNextRun(async () => {
    const group = waiting.splice(0);
    const together = commit(group.map(({ change }) => change));
    const [{ status }] = await Promise.allSettled([together]);
    const needsRetry = status === "rejected" && group.length > 1;
    for (const { change, settle } of group) settle(needsRetry ? commit([change]) : together);
  });

  return (change) =>
    new Promise((settle) => {
      waiting.push({ change, settle });
      void commitWaiting();
    });
}
