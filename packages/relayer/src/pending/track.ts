import { repeat } from "@quorate/host";
import type { Pin } from "@quorate/protocol";
import { type Blocks, requestRpc, retryUntilWhole } from "@quorate/sdk/internal";
import { type Hash, type TransactionReceipt, TransactionReceiptNotFoundError } from "viem";
import type { Context } from "../context.ts";
import { agentOf } from "../task.ts";
import type { Slot } from "./journal.ts";
import { advance, dueAt, fillNonceGap } from "./replace.ts";

/** A broadcast or a new block also ends a pause. */
const SHORTEST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 60_000;

/**
 * Sees every slot in the journal through, until its block is final. The account's transaction count is the one
 * fact that it goes by: nonces below it are used, and the rest are not.
 */
export function track(context: Context, signal: AbortSignal): Promise<void> {
  const { blocks, journal, broadcaster, log } = context;
  let checked: Blocks | undefined;

  /** A mined slot is looked at once more, as its block lands. After that only a counted reorg can undo it. */
  const needsCheck = ({ reorgs, landed }: Blocks): boolean =>
    journal
      .slots()
      .some(
        ({ usedAt }) =>
          usedAt === undefined ||
          reorgs !== checked?.reorgs ||
          (usedAt > checked.landed.number && usedAt <= landed.number),
      );

  return repeat({ name: "tracking transactions", log, signal }, async () => {
    const since = broadcaster.notifier.count;
    const seen = await blocks.current();
    const { latest } = seen;
    if (needsCheck(seen)) {
      const count = await countTransactions(context, latest);
      await checkReorg(context, count);
      const used = journal.pending().filter(({ nonce }) => nonce < count && !broadcaster.isSending(nonce));
      await Promise.all(used.map((slot) => settle(context, slot, latest)));
      await fillNonceGap(context, count);
      for (const slot of journal.pending()) {
        if (slot.nonce >= count && !signal.aborted) await advance(context, slot, latest);
      }
    }
    checked = seen;
    await journal.prune(seen.final);
    await broadcaster.notifier.wait(since, pauseMs(context), signal);
  });
}

/** At a named block, so that a backend that lags cannot make a mined transaction look dropped. */
export async function countTransactions(
  { connection, address }: Context,
  { hash: blockHash }: Pin,
): Promise<number> {
  return Number(await requestRpc(connection, "eth_getTransactionCount", [address, { blockHash }]));
}

function pauseMs({ journal, broadcaster, limits }: Context): number {
  const waits = journal
    .pending()
    .filter(({ nonce }) => !broadcaster.isSending(nonce))
    .map(({ nonce }) => dueAt(broadcaster.deliveryOf(nonce), limits.bumpAfterMs) - performance.now());
  return Math.max(Math.min(...waits, LONGEST_PAUSE_MS), SHORTEST_PAUSE_MS);
}

/** A nonce that was used and no longer is has lost its block. Its slot is pending again. */
async function checkReorg({ journal, log }: Context, count: number): Promise<void> {
  for (const { usedAt, ...slot } of journal.slots()) {
    if (usedAt === undefined || slot.nonce < count) continue;
    log.warn({ nonce: slot.nonce, blockNumber: usedAt }, "a reorg dropped a transaction");
    await journal.write(slot);
  }
}

/**
 * Records how a nonce was used. With no receipt, someone else used the key, or the RPC is far behind with its
 * receipts. Either way the task is safe to try again, since it is validated first.
 */
async function settle(context: Context, slot: Slot, latest: Pin): Promise<void> {
  const { journal, broadcaster, reverts, log } = context;
  const { nonce, task } = slot;
  const receipt = await retryUntilWhole(() => findReceipt(context, slot.hashes), Boolean);
  if (task && receipt?.status === "reverted") reverts.add(task);
  await context.spending.settle(slot, receipt);
  await journal.write({ ...slot, usedAt: Number(receipt?.blockNumber ?? latest.number) });
  broadcaster.forget(nonce);

  const facts = { nonce, kind: task?.kind, agentId: task && agentOf(task), hash: receipt?.transactionHash };
  if (!receipt)
    log.warn(facts, "an unknown transaction used the relayer's nonce; check that nothing else uses its key");
  else if (receipt.status === "reverted") log.warn(facts, "transaction reverted");
  else log.info({ ...facts, gasUsed: Number(receipt.gasUsed) }, "transaction mined");
}

async function findReceipt(
  { connection }: Context,
  hashes: readonly Hash[],
): Promise<TransactionReceipt | undefined> {
  for (const hash of hashes.toReversed()) {
    try {
      return await connection.client.getTransactionReceipt({ hash });
    } catch (error) {
      if (!(error instanceof TransactionReceiptNotFoundError)) throw error;
    }
  }
  return undefined;
}
