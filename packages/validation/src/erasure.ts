import { type Database, eraseGrants, heldGrants, type Logger, onEachBlock } from "@quorate/host";
import type { Pin } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { type BlockWatcher, getGrantStates, inBackground } from "@quorate/sdk/internal";

/** Whether every one of `grantIds` is live in the latest block, or in `block`. */
export async function areLive(
  connection: Connection,
  grantIds: readonly number[] = [],
  block?: Pin,
): Promise<boolean> {
  const states = await getGrantStates(connection, grantIds, block && { blockHash: block.hash });
  return states.every(({ status }) => status === "live");
}

/** Erases a grant's data from a store once its revocation has landed. It runs until abort. */
export async function eraseRevoked(options: {
  connection: Connection;
  blocks: BlockWatcher;
  database: Database;
  log: Logger;
  signal: AbortSignal;
}): Promise<void> {
  const { connection, blocks, database, log, signal } = options;
  // Another process on the same store may erase a grant first, and this one's caches must still go.
  let watched = new Set<number>();
  await onEachBlock({ name: "erasing revoked sources", blocks, log, signal }, async ({ landed }) => {
    // Text that was written during one pass is left to the next.
    while (!signal.aborted) {
      watched = watched.union(new Set(await heldGrants(database)));
      const states = await getGrantStates(connection, [...watched], inBackground(landed));
      const revoked = states.filter(({ status }) => status === "revoked").map(({ grantId }) => grantId);
      if (revoked.length === 0) return;
      await eraseGrants(database, revoked);
      watched = watched.difference(new Set(revoked));
      log.info({ grantIds: revoked }, "erased the data of revoked grants");
    }
  });
}
