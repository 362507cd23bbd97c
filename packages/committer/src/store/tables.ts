import { type Database, type Migration, migrate, scheduleScrub, storeText } from "@quorate/host";
import { type Firing, readJson } from "@quorate/protocol";
import { type Kysely, sql } from "kysely";
import type { Address, Hash } from "viem";
import { z } from "zod";

export type Tables = {
  /** A request stays after it ends, to say how it ended and to return to the pool after a reorg. */
  requests: {
    request_id: Hash;
    agent_id: number;
    deadline: number;
    admitted_at: number;
    /** Who may hear how it ended, and the grants that it rests on, as JSON lists. */
    askers: string;
    grants: string;
    /** From `storeText`. It is `null` once one of those is revoked, or if it was withdrawn before it was admitted. */
    body: string | null;
    rejected_by: string;
    ending: string | null;
  };
  /** The last epoch, parent and time at which a certificate that this member agreed to sign could commit a request. */
  signings: { request_id: Hash; epoch: number; parent_length: number; valid_until: number; deadline: number };
  jobs: { job_id: Hash; request_id: Hash; body: string };
  ballots: { job_id: Hash; executor: Address; body: string };
  confirmations: { decision_id: Hash; body: string };
  /** Landed interactions whose follow-ups have yet to be taken. */
  follow_ups: { request_id: Hash; agent_id: number };
  /** The last request made on chain that needs no second look. */
  intake: { committee_id: number; request_id: number };
  /** How far each trigger has been looked at. `watched` is the hash of what it watched then. */
  trigger_cursors: { agent_id: number; name: string; kind: string; watched: Hash; position: number };
  /** Each occasion of a trigger, and what became of it. */
  trigger_firings: {
    request_id: Hash;
    agent_id: number;
    transfers: number;
    name: string;
    occasion: string;
    time: number;
    /** From `storeText`, since it may name a message. */
    found: string | null;
    status: Firing["status"];
    reason: string | null;
    /** In which it was last sent, or failed. */
    epoch: number | null;
    sent_at: number | null;
    /** Where its answer landed. */
    seq: number | null;
    block_number: number | null;
  };
  /** Each decision as it was last seen. Nothing here is more than the chain shows to anyone. */
  decisions: {
    decision_id: Hash;
    agent_id: number;
    first_seq: number;
    /** Of its latest verdict. */
    block_number: number;
    /** The attempt and status that `logs` were read for. */
    stage: string | null;
    /** The block in which it was seen to be closed. */
    closed_in: number | null;
    logs: string;
  };
  /** Each approved purchase. A row is never deleted, since it is what keeps the call from being made twice. */
  purchases: {
    agent_id: number;
    nonce: Hash;
    decision_id: Hash;
    /** Of its verdict. */
    seq: number;
    block_number: number;
    /** It moves only forward, and only at the member that makes the call. */
    stage: "waiting" | "called" | "delivered";
    closed_in: number | null;
  };
};

export type Store = Kysely<Tables>;

const migrations: Migration[] = [
  async (database) => {
    await database.schema
      .createTable("requests")
      .addColumn("request_id", "text", (column) => column.primaryKey())
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("deadline", "bigint", (column) => column.notNull())
      .addColumn("admitted_at", "bigint", (column) => column.notNull())
      .addColumn("askers", "text", (column) => column.notNull())
      .addColumn("grants", "text", (column) => column.notNull())
      .addColumn("body", "text")
      .addColumn("rejected_by", "text", (column) => column.notNull())
      .addColumn("ending", "text")
      .execute();
    await sql`create index requests_by_deadline on requests (deadline)`.execute(database);

    await database.schema
      .createTable("jobs")
      .addColumn("job_id", "text", (column) => column.primaryKey())
      .addColumn("request_id", "text", (column) =>
        column.notNull().references("requests.request_id").onDelete("cascade"),
      )
      .addColumn("body", "text", (column) => column.notNull())
      .execute();

    await database.schema
      .createTable("ballots")
      .addColumn("job_id", "text", (column) => column.notNull().references("jobs.job_id").onDelete("cascade"))
      .addColumn("executor", "text", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("ballots_key", ["job_id", "executor"])
      .execute();

    await database.schema
      .createTable("confirmations")
      .addColumn("decision_id", "text", (column) => column.primaryKey())
      .addColumn("body", "text", (column) => column.notNull())
      .execute();

    await database.schema
      .createTable("follow_ups")
      .addColumn("request_id", "text", (column) => column.primaryKey())
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .execute();

    await database.schema
      .createTable("followed")
      .addColumn("committee_id", "bigint", (column) => column.primaryKey())
      .addColumn("block_number", "bigint", (column) => column.notNull())
      .execute();
  },
  async (database) => {
    await database.schema.dropTable("followed").execute();
    await database.schema
      .createTable("intake")
      .addColumn("committee_id", "bigint", (column) => column.primaryKey())
      .addColumn("request_id", "bigint", (column) => column.notNull())
      .execute();

    await database.schema
      .createTable("decisions")
      .addColumn("decision_id", "text", (column) => column.primaryKey())
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("first_seq", "bigint", (column) => column.notNull())
      .addColumn("block_number", "bigint", (column) => column.notNull())
      .addColumn("stage", "text")
      .addColumn("closed_in", "bigint")
      .addColumn("logs", "text", (column) => column.notNull())
      .execute();
    await sql`create index decisions_by_agent on decisions (agent_id, first_seq)`.execute(database);
    await sql`create index decisions_by_closing on decisions (closed_in)`.execute(database);
  },
  async (database) => {
    await database.schema
      .createTable("signings")
      .addColumn("request_id", "text", (column) => column.primaryKey())
      .addColumn("epoch", "bigint", (column) => column.notNull())
      .addColumn("parent_length", "bigint", (column) => column.notNull())
      .addColumn("valid_until", "bigint", (column) => column.notNull())
      .addColumn("deadline", "bigint", (column) => column.notNull())
      .execute();
  },
  // Requests that rest on grants move to partitions.
  async (database) => {
    const store = database as unknown as Store;
    for (const row of await store.selectFrom("requests").selectAll().where("grants", "!=", "[]").execute()) {
      if (row.body === null) continue;
      const body = await storeText(store, row.body, readJson(z.array(z.number()), row.grants));
      await store.updateTable("requests").set({ body }).where("request_id", "=", row.request_id).execute();
      await scheduleScrub(store, "committer");
    }
  },
  async (database) => {
    await database.schema
      .createTable("trigger_cursors")
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("name", "text", (column) => column.notNull())
      .addColumn("kind", "text", (column) => column.notNull())
      .addColumn("watched", "text", (column) => column.notNull())
      .addColumn("position", "bigint", (column) => column.notNull())
      .addPrimaryKeyConstraint("trigger_cursors_key", ["agent_id", "name"])
      .execute();

    await database.schema
      .createTable("trigger_firings")
      .addColumn("request_id", "text", (column) => column.primaryKey())
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("transfers", "bigint", (column) => column.notNull())
      .addColumn("name", "text", (column) => column.notNull())
      .addColumn("occasion", "text", (column) => column.notNull())
      .addColumn("time", "bigint", (column) => column.notNull())
      .addColumn("found", "text")
      .addColumn("status", "text", (column) => column.notNull())
      .addColumn("reason", "text")
      .addColumn("epoch", "bigint")
      .addColumn("sent_at", "bigint")
      .addColumn("seq", "bigint")
      .addColumn("block_number", "bigint")
      .execute();
    await sql`create index firings_by_trigger on trigger_firings (agent_id, name, status)`.execute(database);
  },
  async (database) => {
    await database.schema
      .createTable("purchases")
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("nonce", "text", (column) => column.notNull())
      .addColumn("decision_id", "text", (column) => column.notNull())
      .addColumn("seq", "bigint", (column) => column.notNull())
      .addColumn("block_number", "bigint", (column) => column.notNull())
      .addColumn("stage", "text", (column) => column.notNull())
      .addColumn("closed_in", "bigint")
      .addPrimaryKeyConstraint("purchases_key", ["agent_id", "nonce"])
      .execute();
    await sql`create index purchases_by_closing on purchases (closed_in)`.execute(database);
  },
];

export function openStore(database: Database): Promise<Store> {
  return migrate<Tables>(database, "committer", migrations, {
    requests: "kept",
    signings: "kept",
    jobs: "kept",
    ballots: "rewritten",
    confirmations: "kept",
    follow_ups: "kept",
    intake: "kept",
    trigger_cursors: "kept",
    trigger_firings: "kept",
    decisions: "kept",
    purchases: "kept",
  });
}
