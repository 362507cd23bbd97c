import { type Database, type Migration, migrate, scheduleScrub, storeText, watchGrants } from "@quorate/host";
import { type Kysely, SqliteAdapter, sql } from "kysely";
import type { Address, Hash, Hex } from "viem";
import { addMentions } from "./mentions.ts";

export type RecordRow = {
  agent_id: number;
  seq: number;
  hash: Hash;
  executor: Address;
  /** The history's head once this interaction is in it. */
  head: Hash;
  block_number: number;
  tx_hash: Hash;
  /** 0 until the body has arrived and been checked, and again if it is found damaged. */
  whole: number;
  header: string | null;
  signature: Hex | null;
  request_id: Hash | null;
  session: Hash | null;
  asker_scope: Address | Hash | null;
};

export type Tables = {
  records: RecordRow;
  /** `body` is from `storeTexts`. */
  parts: { agent_id: number; seq: number; part: number; body: string };
  /** Interaction `seq` forgot interaction `forgotten_seq`. */
  forgotten: { agent_id: number; seq: number; forgotten_seq: number };
  mentions: { agent_id: number; tail: string; seq: number };
  part_grants: { agent_id: number; seq: number; part: number; grant_id: number };
  /** Bodies that may yet land: signed for, or dropped by a reorg. */
  staged_records: { hash: Hash; agent_id: number; keep_until: number; body: string };
};

export type Store = Kysely<Tables>;

/** For an insert that may have been made before. */
export function ignore<Result>(conflict: { doNothing(): Result }): Result {
  return conflict.doNothing();
}

/** JSON escapes the quotes in a bill's words, so this cannot match by accident. A query must repeat it to use its index. */
export const HAS_VERDICT = `header like '%"verdict":%'`;

const migrations: Migration[] = [
  async (database) => {
    await database.schema
      .createTable("records")
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("seq", "bigint", (column) => column.notNull())
      .addColumn("hash", "text", (column) => column.notNull())
      .addColumn("executor", "text", (column) => column.notNull())
      .addColumn("head", "text", (column) => column.notNull())
      .addColumn("block_number", "bigint", (column) => column.notNull())
      .addColumn("tx_hash", "text", (column) => column.notNull())
      .addColumn("whole", "integer", (column) => column.notNull())
      .addColumn("header", "text")
      .addColumn("signature", "text")
      .addColumn("request_id", "text")
      .addColumn("session", "text")
      .addPrimaryKeyConstraint("records_key", ["agent_id", "seq"])
      .execute();
    await sql`create index records_by_hash on records (agent_id, hash)`.execute(database);
    await sql`create index records_by_request on records (agent_id, request_id)`.execute(database);
    await sql`create index records_by_session on records (agent_id, session, seq)`.execute(database);
    await sql`create index records_by_wholeness on records (agent_id, whole, seq)`.execute(database);

    await database.schema
      .createTable("parts")
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("seq", "bigint", (column) => column.notNull())
      .addColumn("part", "integer", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("parts_key", ["agent_id", "seq", "part"])
      .execute();

    await database.schema
      .createTable("forgotten")
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("seq", "bigint", (column) => column.notNull())
      .addColumn("forgotten_seq", "bigint", (column) => column.notNull())
      .addPrimaryKeyConstraint("forgotten_key", ["agent_id", "seq", "forgotten_seq"])
      .execute();

    await database.schema
      .createTable("part_grants")
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("seq", "bigint", (column) => column.notNull())
      .addColumn("part", "integer", (column) => column.notNull())
      .addColumn("grant_id", "bigint", (column) => column.notNull())
      .addPrimaryKeyConstraint("part_grants_key", ["agent_id", "grant_id", "seq", "part"])
      .execute();
    await sql`create index part_grants_by_grant on part_grants (grant_id)`.execute(database);

    await database.schema
      .createTable("held_grants")
      .addColumn("grant_id", "bigint", (column) => column.primaryKey())
      .execute();

    await database.schema
      .createTable("staged_records")
      .addColumn("hash", "text", (column) => column.primaryKey())
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("keep_until", "bigint", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .execute();
  },
  async (database) => {
    const condition = sql.raw(HAS_VERDICT);
    await sql`create index records_with_verdicts on records (agent_id, seq) where ${condition}`.execute(
      database,
    );
  },
  async (database) => {
    await database.schema.alterTable("records").addColumn("asker_scope", "text").execute();
    // Found as text, since a JSON function would fail the whole migration on one damaged header.
    const find = sql.raw(database.getExecutor().adapter instanceof SqliteAdapter ? "instr" : "strpos");
    await sql`update records set asker_scope = substr(header, ${find}(header, '"asker":"') + 9, 42)`.execute(
      database,
    );
    await sql`create index records_by_asker on records (agent_id, asker_scope, seq)`.execute(database);
  },
  // Parts that rest on grants move to partitions, which also say which grants are held.
  async (database) => {
    const store = database as unknown as Kysely<Tables & { held_grants: { grant_id: number } }>;
    const rows = await store.selectFrom("part_grants").selectAll().execute();
    for (const own of Map.groupBy(rows, (row) => `${row.agent_id}/${row.seq}/${row.part}`).values()) {
      const { grant_id: _, ...key } = own[0] as Tables["part_grants"];
      const part = await store
        .selectFrom("parts")
        .select("body")
        .where((where) => where.and(key))
        .executeTakeFirst();
      if (!part) continue;
      const body = await storeText(
        store,
        part.body,
        own.map((row) => row.grant_id),
      );
      await store
        .updateTable("parts")
        .set({ body })
        .where((where) => where.and(key))
        .execute();
    }
    for (const held of await store.selectFrom("held_grants").selectAll().execute()) {
      await watchGrants(store, [held.grant_id]);
      await scheduleScrub(store, "memory");
    }
    await database.schema.dropTable("held_grants").execute();
  },
  async (database) => {
    await database.schema
      .createTable("mentions")
      .ifNotExists()
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("tail", "text", (column) => column.notNull())
      .addColumn("seq", "bigint", (column) => column.notNull())
      .addPrimaryKeyConstraint("mentions_key", ["agent_id", "tail", "seq"])
      .execute();
    await sql`create index if not exists mentions_by_seq on mentions (agent_id, seq)`.execute(database);
    const store = database as unknown as Store;
    const verdicts = store.selectFrom("records").where(sql.raw<boolean>(HAS_VERDICT));
    for (const key of await verdicts.select(["agent_id", "seq"]).execute()) {
      const row = store
        .selectFrom("records")
        .select("header")
        .where((where) => where.and(key));
      const { header } = await row.executeTakeFirstOrThrow();
      await addMentions(store, key.agent_id, key.seq, header ?? "");
    }
  },
];

export function openStore(database: Database): Promise<Store> {
  return migrate<Tables>(database, "memory", migrations, {
    records: "kept",
    parts: "kept",
    forgotten: "kept",
    mentions: "kept",
    part_grants: "kept",
    staged_records: "rewritten",
  });
}
