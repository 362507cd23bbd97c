import type { Hex } from "viem";
import type { Journal } from "./journal.ts";
import { describeBlock } from "./replay.ts";
import type { Call, Reply, Rpc } from "./rpc.ts";
import { takeSnapshot } from "./snapshot.ts";

/** The fewest entries between snapshots. Between one and two times this many are replayed on a start. */
export const ENTRIES_PER_SNAPSHOT = 128;

/** Snapshots come less often as they grow, so that their amortised cost per entry stays constant. */
const SNAPSHOT_BYTES_PER_ENTRY = 32_768;

const writes = /^(eth_send|(anvil|hardhat|evm)_(?!get|metadata|nodeInfo|dumpState))/;
/** These need no journal entry: the blocks that follow record their effect. */
const shownByBlocks =
  /^eth_sendRawTransaction$|_(mine|increaseTime|setTime|setNextBlockTimestamp|snapshot|dropTransaction)$/;
const edits = /_set(Balance|Code|Nonce|StorageAt)$/;

export function isWrite({ method }: Call): boolean {
  return writes.test(method);
}

export type Recorder = {
  /** Makes a call that changes the chain, and resolves once the change is on disk. */
  write(call: Call): Promise<Reply>;
  /** Resolves once every write begun so far is on disk. After one has failed to get there, it rejects for good. */
  settled(): Promise<unknown>;
};

/** Does anvil's mining for it, one write at a time, so that no block exists that the journal is not about to hold. */
export async function createRecorder(rpc: Rpc, journal: Journal, sinceSnapshot: number): Promise<Recorder> {
  const getHeight = async (): Promise<number> => Number(await rpc.call("eth_blockNumber"));
  let height = await getHeight();
  let entries = sinceSnapshot;
  let interval = ENTRIES_PER_SNAPSHOT;
  let automine = true;
  let isReplayable = true;
  let tail: Promise<unknown> = Promise.resolve();

  async function checkpoint(keep: 1 | 2): Promise<void> {
    const { gzip, weight } = await takeSnapshot(rpc);
    journal.checkpoint(gzip, keep);
    entries = 0;
    interval = Math.max(ENTRIES_PER_SNAPSHOT, weight / SNAPSHOT_BYTES_PER_ENTRY);
  }

  async function record({ method, params = [] }: Call): Promise<void> {
    // Impersonation, a reorg or a forced fee cannot be mined again, and can shape any later block.
    isReplayable &&= shownByBlocks.test(method) || edits.test(method);
    if (!isReplayable) return checkpoint(1);

    for (const latest = await getHeight(); height < latest; entries++) {
      journal.append(await describeBlock(rpc, ++height));
    }
    if (edits.test(method)) {
      journal.append({ kind: "edit", method, params });
      entries++;
    }
    if (entries >= interval) await checkpoint(2);
  }

  async function write(call: Call): Promise<Reply> {
    // These would have anvil mine, or wait for a block, without the journal recording it.
    if (/Sync$|_setIntervalMining$/.test(call.method)) {
      return { error: { code: -32601, message: `The local chain does not serve ${call.method}.` } };
    }
    if (call.method.endsWith("_setAutomine")) {
      automine = call.params?.[0] === true;
      return { result: null };
    }
    const reply = await rpc.send(call);
    if (reply.error) return reply;
    if (automine && call.method.startsWith("eth_send")) {
      const { pending } = await rpc.call<{ pending: Hex }>("txpool_status");
      if (Number(pending) > 0) await rpc.call("evm_mine");
    }
    await record(call);
    return reply;
  }

  return {
    write(call) {
      const reply = tail.then(() => write(call));
      tail = reply;
      return reply;
    },
    settled: () => tail,
  };
}
