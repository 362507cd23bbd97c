import { type Logger, onEachBlock } from "@quorate/host";
import type { Replica } from "@quorate/memory";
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

/** Erases a grant's data from a node once its revocation has landed. It runs until abort. */
export async function eraseRevoked(options: {
  connection: Connection;
  blocks: BlockWatcher;
  replica: Replica;
  log: Logger;
  signal: AbortSignal;
  /** Erases from whatever the role keeps outside the replica. */
  eraseCopies(grantIds: readonly number[]): Promise<void>;
}): Promise<void> {
  const { connection, blocks, replica, log, signal, eraseCopies } = options;
  await onEachBlock({ name: "erasing revoked sources", blocks, log, signal }, async ({ landed }) => {
    const states = await getGrantStates(connection, await replica.heldGrants(), inBackground(landed));
    const revoked = states.filter(({ status }) => status === "revoked").map(({ grantId }) => grantId);
    if (revoked.length > 0) {
      await replica.erase(revoked, () => eraseCopies(revoked));
      log.info({ grantIds: revoked }, "erased what rested on revoked grants");
    }
  });
}
