import { setImmediate } from "node:timers/promises";
import { createStoreLocks, type Database, holding, onErase } from "@quorate/host";
import type { Header, Landed } from "@quorate/protocol";
import {
  type Check,
  grantsOf,
  type InteractionRecord,
  type LandedEntry,
  type Pin,
  type Shown,
  type ToolCall,
} from "@quorate/protocol";
import type { Connection, Hints } from "@quorate/sdk";
import type { Hash, Hex } from "viem";
import { accept, countLacking, fill, type Supplier } from "./fill.ts";
import { type Followed, follow } from "./follow.ts";
import { eraseParts, eraseStaged, grantsInHistory, partsUnder } from "./grants.ts";
import type { Remembered } from "./item.ts";
import type { Place } from "./place.ts";
import {
  type PastProposal,
  readCalls,
  readProposals,
  readProposalsAfter,
  readProposing,
} from "./proposals.ts";
import { indexTo, type Query, recall } from "./recall.ts";
import { checkRecalled } from "./recalled.ts";
import { readRecent } from "./recent.ts";
import { readByHash, readBySeq, type Stored, selectEntries, verdictsAfter, withBodies } from "./records.ts";
import type { Search } from "./search/index.ts";
import { batches } from "./search/store/tables.ts";
import { readStaged, stage } from "./staging.ts";
import { openStore } from "./tables.ts";
import { type PastVerdict, readVerdicts } from "./verdicts.ts";

const ERASED_AT_ONCE = 16;

/** A node's own copy of agents' histories. Everything in it was checked against the chain. */
export type Replica = {
  /** Brings the list of interactions to `block`, rewinding after a reorg. `reorgs` counts those seen so far. */
  follow(agentId: number, block: Pin, reorgs?: number, hints?: Hints): Promise<Followed>;
  /** Fetches missing bodies from `from` on, and gives the first interaction that still has none. */
  fill(agentId: number, from: number, suppliers: readonly Supplier[]): Promise<number | undefined>;
  /** Takes the true bodies among `records`, and says how many interactions still lack one. */
  accept(agentId: number, records: readonly InteractionRecord[]): Promise<number>;
  /** Durably keeps bodies that may land until `validUntil`. */
  stage(agentId: number, records: readonly InteractionRecord[], validUntil: number): Promise<void>;

  readStaged(agentId: number, hash: Hash): Promise<InteractionRecord | undefined>;
  read(agentId: number, hashes: readonly Hash[]): Promise<Stored[]>;
  at(agentId: number, seq: number): Promise<Stored | undefined>;
  /** The interaction that answered a request. */
  answerTo(agentId: number, requestId: Hash): Promise<Stored | undefined>;
  /** Where up to `limit` interactions landed, from number `from` on. */
  entries(agentId: number, from: number, limit: number): Promise<LandedEntry[]>;
  verdictsAfter(agentId: number, seq: number): ReturnType<typeof verdictsAfter>;
  /** The number of a session's last interaction, or 0. */
  lastInSession(agentId: number, session: Hash): Promise<number>;

  /** Short-term memory. Like the next two, it throws `corrupt` if this copy of it is damaged. */
  recent(place: Place): Promise<Remembered[]>;
  /** Long-term memory. It is empty on a node that was given no search. */
  recall(place: Place, query: Query): Promise<Remembered[]>;
  checkRecalled(place: Place, shown: readonly Shown[]): Promise<{ check: Check; recalled: Remembered[] }>;
  /** The `last` verdicts within the reach of memory, and those of the interactions in `seqs`. Oldest first. */
  verdicts(place: Place, wanted: { last: number; seqs: readonly number[] }): Promise<PastVerdict[]>;
  /** The decided proposals within the reach of memory whose headers hold any of these addresses or hashes. Oldest first. */
  proposals(place: Place, mentioning: readonly Hex[]): Promise<PastProposal[]>;
  /** All of those after an interaction. */
  proposalsAfter(place: Place, seq: number): AsyncIterable<PastProposal>;
  /** The latest answers that proposed something, if their headers are wanted. */
  proposing(place: Place, isWanted: (header: Header) => boolean): Promise<Landed[]>;
  /** The tool calls of an interaction that the place may see. */
  callsOf(place: Place, seq: number): Promise<ToolCall[]>;

  grantsInHistory(agentId: number): Promise<number[]>;
  /** Wraps a write to another table of text that rests on `grantIds`, so that they are watched for a revocation. */
  holding(grantIds: readonly number[], write: () => Promise<void>): Promise<void>;
};

export async function openReplica(options: {
  connection: Connection;
  database: Database;
  search?: Search;
  onRewind?(agentId: number): Promise<void>;
}): Promise<Replica> {
  const { connection, database, search, onRewind } = options;
  const store = await openStore(database);
  const locked = createStoreLocks<number>(database, "history");
  const knownAt = new Map<number, { number: number; reorgs: number }>();

  // In steps, since the store has one thread and signing needs it too.
  onErase(database, "replica", async (grantIds) => {
    await eraseStaged(store, grantIds);
    for (const [agentId, parts] of Map.groupBy(await partsUnder(store, grantIds), (key) => key.agentId)) {
      for (const batch of batches(parts, ERASED_AT_ONCE)) {
        await locked(agentId, async () => {
          await eraseParts(store, batch);
          await search?.erase(agentId, batch);
        });
        await setImmediate();
      }
    }
  });

  return {
    follow: (agentId, block, reorgs = 0, hints = undefined) =>
      locked(agentId, async () => {
        // The index goes first: it is quickly made again, and must never outlive what it points at.
        const beforeRewind = async (length: number): Promise<void> => search?.truncate(agentId, length);
        const known = knownAt.get(agentId);
        const followed = await follow({ ...connection, hints }, store, {
          agentId,
          block,
          knownAt: known?.reorgs === reorgs ? known.number : undefined,
          beforeRewind,
        });
        if (followed.status !== "ahead") knownAt.set(agentId, { number: block.number, reorgs });
        if (followed.status === "rewound") await onRewind?.(agentId);
        return followed;
      }),
    fill: (agentId, from, suppliers) =>
      locked(agentId, () => fill(connection, store, { agentId, from, suppliers })),
    accept: (agentId, records) =>
      locked(agentId, () =>
        accept(connection, store, agentId, records).then(() => countLacking(store, agentId)),
      ),
    stage: (agentId, records, validUntil) =>
      holding(database, records.flatMap(grantsOf), () => stage(store, agentId, records, validUntil)),

    readStaged: (agentId, hash) => readStaged(store, agentId, hash),
    read: (agentId, hashes) => readByHash(store, agentId, hashes),
    at: async (agentId, seq) => (await readBySeq(store, agentId, [seq]))[0],
    async answerTo(agentId, requestId) {
      const query = store.selectFrom("records").selectAll().where("agent_id", "=", agentId);
      const rows = await query.where("request_id", "=", requestId).execute();
      return (await withBodies(store, agentId, rows))[0];
    },
    async entries(agentId, from, limit) {
      const rows = await selectEntries(store, agentId)
        .where("seq", ">=", from)
        .orderBy("seq")
        .limit(limit)
        .execute();
      return rows.map(({ head: _head, ...entry }) => entry);
    },
    verdictsAfter: (agentId, seq) => verdictsAfter(store, agentId, seq),
    async lastInSession(agentId, session) {
      const last = await store
        .selectFrom("records")
        .select("seq")
        .where("agent_id", "=", agentId)
        .where("session", "=", session)
        .orderBy("seq", "desc")
        .limit(1)
        .executeTakeFirst();
      return last?.seq ?? 0;
    },

    recent: (place) => readRecent(store, place),
    async recall(place, query) {
      if (!search || place.definition.memory.recall === 0) return [];
      await locked(place.agentId, () => indexTo(store, search, place, query.agentName));
      return recall(store, search, place, query);
    },
    checkRecalled: (place, shown) => checkRecalled(store, place, shown),
    verdicts: (place, wanted) => readVerdicts(store, place, wanted),
    proposals: (place, mentioning) => readProposals(store, place, mentioning),
    proposalsAfter: (place, seq) => readProposalsAfter(store, place, seq),
    proposing: (place, isWanted) => readProposing(store, place, isWanted),
    callsOf: (place, seq) => readCalls(store, place, seq),

    grantsInHistory: (agentId) => grantsInHistory(store, agentId),
    holding: (grantIds, write) => holding(database, grantIds, write),
  };
}
