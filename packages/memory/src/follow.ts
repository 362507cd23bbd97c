// Keeps the stored list of interactions equal to the chain's. No log is believed until the hashes of
// all of them lead to the head that the ledger holds.
import {
  emptyHistory,
  extendHistory,
  type HistoryHead,
  type LandedEntry,
  MAX_RECORDS,
  type Pin,
  QuorateError,
} from "@quorate/protocol";
import { type Connection, getHistoryHead } from "@quorate/sdk";
import { DEEPEST_REORG, getEntries } from "@quorate/sdk/internal";
import { withBodies, writeBody } from "./records.ts";
import { dropUnlanded, stage, unstage } from "./staging.ts";
import type { RecordRow, Store } from "./tables.ts";

export type Followed = {
  /** The head at the block. */
  history: HistoryHead;
  /** What became of the stored history. `ahead` is a lagging RPC, or a reorg that is yet to show as one. */
  status: "level" | "rewound" | "ahead";
};

/** @param knownAt A block at which the stored history was the chain's, with no reorg since. It saves reading logs. */
export async function follow(
  connection: Connection,
  store: Store,
  options: {
    agentId: number;
    block: Pin;
    knownAt: number | undefined;
    beforeRewind(length: number): Promise<void>;
  },
): Promise<Followed> {
  const { agentId, block, knownAt, beforeRewind } = options;
  const history = await getHistoryHead(connection, agentId, { blockHash: block.hash });
  const rows = store
    .selectFrom("records")
    .select(["seq", "head", "block_number", "tx_hash"])
    .where("agent_id", "=", agentId);
  const last = await rows.orderBy("seq", "desc").limit(1).executeTakeFirst();
  const stored = last ? { length: last.seq, head: last.head } : emptyHistory;
  // A reorg can mine the same commit again elsewhere, which changes no head.
  const hasMoved =
    knownAt === undefined &&
    last &&
    last.seq <= history.length &&
    !(await isInPlace(connection, store, agentId, last));
  if (stored.head === history.head && !hasMoved) return { history, status: "level" };

  const { startBlock } = connection.deployment;
  const read = (fromBlock: number): Promise<LandedEntry[]> =>
    getEntries(connection, { agentId, fromBlock: Math.min(fromBlock, block.number), toBlock: block.number });

  if (stored.length < history.length && !hasMoved) {
    const logs = await read(knownAt === undefined ? (last?.block_number ?? startBlock) : knownAt + 1);
    const entries = logs.filter(({ seq }) => seq > stored.length);
    if (extendHistory(stored, entries).head === history.head) {
      await replace(store, { agentId, block, parent: stored, entries });
      return { history, status: "level" };
    }
  } else if (stored.length > history.length) {
    const [shared, next] = await Promise.all(
      [history.length, history.length + 1].map((seq) => rows.where("seq", "=", seq).executeTakeFirst()),
    );
    // The RPC has not reached the block of our next interaction. That says nothing against it.
    const isPrefix = (shared?.head ?? emptyHistory.head) === history.head;
    if (isPrefix && next && block.number < next.block_number) return { history, status: "ahead" };
  }

  // A reorg, or logs with a gap in them. Both are rare enough to read everything again.
  const all = await read(startBlock);
  if (extendHistory(emptyHistory, all).head !== history.head) {
    throw new QuorateError(
      "unavailable",
      `The RPC's logs for agent ${agentId} do not add up to its history. Let the RPC catch up, or use another.`,
    );
  }
  const parent = await lastShared(store, agentId, all);
  const isRewind = parent.length < stored.length;
  if (isRewind) await beforeRewind(parent.length);
  await replace(store, { agentId, block, parent, entries: all.slice(parent.length) });
  return { history, status: isRewind ? "rewound" : "level" };
}

/** Whether each stored interaction that a reorg could have reached is still in its block and transaction. */
async function isInPlace(
  connection: Connection,
  store: Store,
  agentId: number,
  last: Pick<RecordRow, "seq" | "block_number">,
): Promise<boolean> {
  const range = { fromBlock: last.block_number - DEEPEST_REORG, toBlock: last.block_number };
  const entries = (await getEntries(connection, { agentId, ...range })).filter(({ seq }) => seq <= last.seq);
  const rows = await store
    .selectFrom("records")
    .select(["seq", "block_number", "tx_hash"])
    .where("agent_id", "=", agentId)
    .where("seq", ">=", entries[0]?.seq ?? last.seq)
    .execute();
  const places = new Set(entries.map(({ seq, blockNumber, txHash }) => `${seq} ${blockNumber} ${txHash}`));
  return rows.every((row) => places.has(`${row.seq} ${row.block_number} ${row.tx_hash}`));
}

async function lastShared(store: Store, agentId: number, chain: LandedEntry[]): Promise<HistoryHead> {
  const rows = await store
    .selectFrom("records")
    .select(["hash", "executor", "tx_hash", "block_number"])
    .where("agent_id", "=", agentId)
    .orderBy("seq")
    .execute();
  const isSame = (entry: LandedEntry, row: (typeof rows)[number] | undefined): boolean =>
    row?.hash === entry.record && row.tx_hash === entry.txHash && row.block_number === entry.blockNumber;
  const firstOther = chain.findIndex((entry, index) => !isSame(entry, rows[index]));
  return extendHistory(emptyHistory, firstOther === -1 ? chain : chain.slice(0, firstOther));
}

/** Makes the stored history `parent` and then `entries`. Bodies that lose their place are staged again. */
function replace(
  store: Store,
  change: { agentId: number; block: Pin; parent: HistoryHead; entries: LandedEntry[] },
): Promise<void> {
  const { agentId, block, parent, entries } = change;
  return store.transaction().execute(async (transaction) => {
    await rewind(transaction, agentId, parent.length, block.timestamp);
    let history = parent;
    for (const entry of entries) {
      history = extendHistory(history, [entry]);
      await transaction
        .insertInto("records")
        .values(rowOf(agentId, entry, history))
        .execute();
      const body = await unstage(transaction, entry.record);
      if (body) await writeBody(transaction, agentId, history.length, body);
    }
    await dropUnlanded(transaction, agentId, block.timestamp);
  });
}

async function rewind(store: Store, agentId: number, length: number, time: number): Promise<void> {
  for (;;) {
    const rows = await store
      .selectFrom("records")
      .selectAll()
      .where("agent_id", "=", agentId)
      .where("seq", ">", length)
      .orderBy("seq", "desc")
      .limit(MAX_RECORDS)
      .execute();
    const first = rows.at(-1)?.seq;
    if (first === undefined) return;
    const bodies = (await withBodies(store, agentId, rows)).flatMap(({ record }) => record ?? []);
    await stage(store, agentId, bodies, time);
    for (const table of ["records", "parts", "forgotten", "part_grants"] as const) {
      await store.deleteFrom(table).where("agent_id", "=", agentId).where("seq", ">=", first).execute();
    }
  }
}

function rowOf(agentId: number, entry: LandedEntry, { length, head }: HistoryHead): RecordRow {
  return {
    agent_id: agentId,
    seq: length,
    hash: entry.record,
    executor: entry.executor,
    head,
    block_number: entry.blockNumber,
    tx_hash: entry.txHash,
    whole: 0,
    header: null,
    signature: null,
    request_id: null,
    session: null,
  };
}
