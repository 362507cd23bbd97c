import { createLocks, type Database } from "@quorate/host";
import type { InteractionRecord, Pin } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import type { Hash } from "viem";
import { fill, type Supplier } from "./fill.ts";
import { type Followed, follow } from "./follow.ts";
import type { Remembered } from "./item.ts";
import { type Place, readRecent } from "./recent.ts";
import { readByHash, type Stored, withBodies } from "./records.ts";
import { readStaged, stage } from "./staging.ts";
import { openStore } from "./tables.ts";

/** A node's own copy of agents' histories. Everything in it was checked against the chain. */
export type Replica = {
  /** Brings the list of interactions to `block`, rewinding after a reorg. */
  follow(agentId: number, block: Pin): Promise<Followed>;
  /** Fetches missing bodies from `from` on, and gives the first interaction that still has none. */
  fill(agentId: number, from: number, suppliers: readonly Supplier[]): Promise<number | undefined>;
  /** Durably keeps bodies that may land until `validUntil`. */
  stage(agentId: number, records: readonly InteractionRecord[], validUntil: number): Promise<void>;
  readStaged(agentId: number, hash: Hash): Promise<InteractionRecord | undefined>;
  read(agentId: number, hashes: readonly Hash[]): Promise<Stored[]>;
  /** The interaction that answered a request. */
  answerTo(agentId: number, requestId: Hash): Promise<Stored | undefined>;
  /** The number of a session's last interaction, or 0. */
  lastInSession(agentId: number, session: Hash): Promise<number>;
  /** Short-term memory. Throws `corrupt` if this copy of it is damaged. */
  recent(place: Place): Promise<Remembered[]>;
};

export async function openReplica(options: {
  connection: Connection;
  database: Database;
  onRewind?(agentId: number): Promise<void>;
}): Promise<Replica> {
  const { connection, database, onRewind } = options;
  const store = await openStore(database);
  const locked = createLocks<number>();
  const knownAt = new Map<number, number>();

  return {
    follow: (agentId, block) =>
      locked(agentId, async () => {
        const followed = await follow(connection, store, { agentId, block, knownAt: knownAt.get(agentId) });
        knownAt.set(agentId, block.number);
        if (followed.status === "rewound") await onRewind?.(agentId);
        return followed;
      }),
    fill: (agentId, from, suppliers) =>
      locked(agentId, () => fill(connection.deployment, store, { agentId, from, suppliers })),
    stage: (agentId, records, validUntil) => stage(store, agentId, records, validUntil),
    readStaged: (agentId, hash) => readStaged(store, agentId, hash),
    read: (agentId, hashes) => readByHash(store, agentId, hashes),
    async answerTo(agentId, requestId) {
      const query = store.selectFrom("records").selectAll().where("agent_id", "=", agentId);
      const rows = await query.where("request_id", "=", requestId).execute();
      return (await withBodies(store, agentId, rows))[0];
    },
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
  };
}
