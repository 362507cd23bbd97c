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
import { areInPlace, findEntries } from "@quorate/sdk/internal";
import { deleteParts, selectEntries, withBodies, writeBody } from "./records.ts";
import { dropUnlanded, stage, unstage } from "./staging.ts";
import type { RecordRow, Store } from "./tables.ts";

/** How many of the newest interactions and blocks are compared with the RPC's logs after a start or a reorg. */
const CHECKED_ENTRIES = 16;
const CHECKED_BLOCKS = 4;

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
  const newest = await entriesUpTo(store, agentId, Number.MAX_SAFE_INTEGER);
  const stored = newest.history;
  const after = (
    parent: Stretch,
    fromBlock = parent.entries.at(-1)?.blockNumber ?? 0,
  ): Promise<LandedEntry[] | undefined> =>
    findEntries(connection, {
      agentId,
      parent: parent.history,
      history,
      fromBlock: Math.min(fromBlock, block.number),
      toBlock: block.number,
    });
  const isInPlace = async ({ entries }: Stretch): Promise<boolean> =>
    (entries.at(-1)?.blockNumber ?? 0) <= block.number &&
    areInPlace(connection, agentId, entries, CHECKED_BLOCKS);

  if (stored.length > history.length) {
    const [shared, next] = await Promise.all(
      [0, 1].map((more) => entriesUpTo(store, agentId, history.length + more)),
    );
    // The RPC has not reached the block of our next interaction. That says nothing against it.
    const isBehind = block.number < (next?.entries.at(-1)?.blockNumber ?? 0);
    if (shared?.history.head === history.head && isBehind) return { history, status: "ahead" };
  } else if (knownAt !== undefined || (await isInPlace(newest))) {
    // Without `knownAt`, a reorg may have mined the same commit again elsewhere, which changes no head.
    const entries = await after(newest, knownAt === undefined ? undefined : knownAt + 1);
    if (entries?.length) await replace(store, { agentId, block, parent: stored, entries });
    if (entries) return { history, status: "level" };
  }

  // A reorg, or logs with a gap in them. Go back, in ever longer steps, until the store matches the chain.
  for (let depth = 0; ; depth = depth * 4 || 1) {
    const base = await entriesUpTo(store, agentId, Math.min(stored.length, history.length) - depth);
    const found = (await isInPlace(base)) ? await after(base) : undefined;
    if (found) {
      const parent = await lastShared(store, agentId, base.history, found);
      const isRewind = parent.length < stored.length;
      if (isRewind) await beforeRewind(parent.length);
      await replace(store, {
        agentId,
        block,
        parent,
        entries: found.filter(({ seq }) => seq > parent.length),
      });
      return { history, status: isRewind ? "rewound" : "level" };
    }
    if (base.entries.length > 0) continue;
    throw new QuorateError(
      "unavailable",
      `The RPC's logs for agent ${agentId} do not match its history's hash on chain. Wait for the RPC to sync, or use another.`,
    );
  }
}

/** The last few stored interactions up to some point, and the history's head there. */
type Stretch = { entries: LandedEntry[]; history: HistoryHead };

async function entriesUpTo(store: Store, agentId: number, seq: number): Promise<Stretch> {
  const rows = await selectEntries(store, agentId)
    .where("seq", "<=", seq)
    .orderBy("seq", "desc")
    .limit(CHECKED_ENTRIES)
    .execute();
  const history = rows[0] ? { length: rows[0].seq, head: rows[0].head } : emptyHistory;
  return { entries: rows.map(({ head: _head, ...entry }) => entry).reverse(), history };
}

/** The head after as many of `chain`, which follows `base`, as the store has in the same places. */
async function lastShared(
  store: Store,
  agentId: number,
  base: HistoryHead,
  chain: LandedEntry[],
): Promise<HistoryHead> {
  const rows = await selectEntries(store, agentId).where("seq", ">", base.length).orderBy("seq").execute();
  const isSame = (entry: LandedEntry, row: LandedEntry | undefined): boolean =>
    row?.record === entry.record && row.txHash === entry.txHash && row.blockNumber === entry.blockNumber;
  const firstOther = chain.findIndex((entry, index) => !isSame(entry, rows[index]));
  return extendHistory(base, firstOther === -1 ? chain : chain.slice(0, firstOther));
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
    await deleteParts(store, agentId, { from: first, to: Number.MAX_SAFE_INTEGER });
    for (const table of ["records", "forgotten", "mentions", "part_grants"] as const) {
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
    asker_scope: null,
  };
}
