import { decisionsAbi } from "@quorate/contracts";
import { decisionStatuses, hasAction, hashJson, type Pin } from "@quorate/protocol";
import { type Connection, getPin } from "@quorate/sdk";
import { getLogs } from "@quorate/sdk/internal";
import { getAbiItem, type Hash, parseEventLogs, toEventSelector } from "viem";
import type { Store } from "./tables.ts";
import type { Task } from "./task.ts";

export type Execution = Extract<Task, { kind: "execute" }>;

/** The actions that the chain shows as approved and not executed. */
export type Approvals = {
  catchUp(latest: Pin): Promise<void>;
  open(): Execution[];
  /** Sets one aside, unless a reorg undoes this block. */
  close(decisionId: Hash, blockNumber: number): void;
};

type Approval = { execution: Execution; decidedAt: number; closedAt?: number | undefined };

const events = [
  getAbiItem({ abi: decisionsAbi, name: "Decided" }),
  getAbiItem({ abi: decisionsAbi, name: "Executed" }),
];

const topics = [events.map((event) => toEventSelector(event))];

/** The contract's `Status` starts with `None`. */
const APPROVED = decisionStatuses.indexOf("approved") + 1;

/** A lagging RPC leaves out the newest logs with no error, so the last few blocks are read again. */
const OVERLAP = 4;

/** Bounds the logs that are held at once while reading a long past. */
const BLOCKS_AT_ONCE = 50_000;

/**
 * Everything here comes from the chain's logs. The store keeps only a block before which nothing is open,
 * so that a restart need not read them all.
 */
export async function openApprovals(options: {
  connection: Connection;
  store: Store;
  committeeIds: readonly number[];
  depth: number;
}): Promise<Approvals> {
  const { connection, store, committeeIds, depth } = options;
  const { chainId, contracts, startBlock, startBlockHash } = connection.deployment;
  const scope = hashJson("relayer-cursor", [
    chainId,
    startBlockHash,
    contracts.Decisions,
    committeeIds.toSorted(),
  ]);
  const row = await store
    .selectFrom("relayer_cursors")
    .selectAll()
    .where("scope", "=", scope)
    .executeTakeFirst();

  const approvals = new Map<Hash, Approval>();
  let saved = Number(row?.block_number ?? startBlock);
  let next = saved;
  let tip: Pin | undefined;

  function close(decisionId: Hash, blockNumber: number): void {
    const approval = approvals.get(decisionId);
    if (approval) approval.closedAt ??= blockNumber;
  }

  async function read(fromBlock: number, toBlock: number): Promise<void> {
    const logs = await getLogs(connection, { address: contracts.Decisions, topics, fromBlock, toBlock });
    for (const log of parseEventLogs({ abi: events, logs })) {
      const { decisionId } = log.args;
      const blockNumber = Number(log.blockNumber);
      if (log.eventName === "Executed") close(decisionId, blockNumber);
      else if (log.args.status === APPROVED && hasAction(log.args.action)) {
        if (approvals.get(decisionId)?.decidedAt === blockNumber) continue;
        const { agentId, action, bounds } = log.args;
        const execution: Execution = {
          kind: "execute",
          agentId: Number(agentId),
          decisionId,
          action,
          bounds: [...bounds],
        };
        approvals.set(decisionId, { execution, decidedAt: blockNumber });
      }
    }
  }

  async function checkReorg(latest: Pin): Promise<void> {
    if (!tip || (tip.number < latest.number && (await getPin(connection, tip.number)).hash === tip.hash))
      return;
    next = Math.max(Math.min(tip.number, latest.number) - depth, startBlock);
    tip = undefined;
    for (const [decisionId, approval] of approvals) {
      if (approval.decidedAt >= next) approvals.delete(decisionId);
      else if ((approval.closedAt ?? 0) >= next) approval.closedAt = undefined;
    }
  }

  /** Forgets what was closed before `final`, and saves the cursor once it has moved far enough to matter. */
  async function settleUpTo(final: number): Promise<void> {
    let cursor = final;
    for (const [decisionId, { decidedAt, closedAt }] of approvals) {
      if (closedAt !== undefined && closedAt < final) approvals.delete(decisionId);
      else cursor = Math.min(cursor, decidedAt);
    }
    if (cursor < saved + depth) return;
    await store
      .insertInto("relayer_cursors")
      .values({ scope, block_number: cursor })
      .onConflict((conflict) => conflict.column("scope").doUpdateSet({ block_number: cursor }))
      .execute();
    saved = cursor;
  }

  return {
    close,
    open: () =>
      [...approvals.values()]
        .filter(({ closedAt }) => closedAt === undefined)
        .map(({ execution }) => execution),
    async catchUp(latest) {
      if (tip?.hash === latest.hash) return;
      await checkReorg(latest);
      while (next <= latest.number) {
        const last = Math.min(next + BLOCKS_AT_ONCE - 1, latest.number);
        await read(Math.max(next - OVERLAP, startBlock), last);
        next = last + 1;
        await settleUpTo(last - depth);
      }
      tip = latest;
    },
  };
}
