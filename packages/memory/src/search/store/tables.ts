import { type Database, type Migration, migrate, scheduleScrub, tablesIn } from "@quorate/host";
import { type CreateTableBuilder, type Kysely, SqliteAdapter, sql } from "kysely";
import type { Hash } from "viem";

export type SpanRow = {
  agent_id: number;
  seq: number;
  part: number;
  piece: number;
  session: Hash;
  /** A short stand-in for `session`: the seq at which it was first indexed. */
  thread: number;
  /** Counts the session's spans, so that neighbours differ by one. */
  turn: number;
  time: number;
  /** JSON: the rest of the span. Like `text`, it is from `storeTexts`. */
  traits: string;
  /** JSON, since PostgreSQL's text cannot hold NUL. Kept for a model that is turned on later. */
  text: string;
  embedded: number;
};

export type Tables = {
  search_agents: { agent_id: number; indexed_to: number };
  /** No interaction after `seq` says that something has changed. With no row, none does. */
  search_changes: { agent_id: number; seq: number };
  search_spans: SpanRow;
  search_postings: { agent_id: number; term: string; block: number; size: number; entries: string };
  /** `salt` refers to the salt of the terms that rest on `grants`. */
  search_salts: { agent_id: number; grants: string; salt: string };
  search_model: { name: string };
  search_vectors: { agent_id: number; seq: number; part: number; piece: number; vector: Uint8Array };
  search_sketches: { agent_id: number; block: number; entries: Uint8Array };
};

export type Store = Kysely<Tables>;

/** Leaves room for a wide row under both databases' limits on parameters. */
const ROWS_PER_STATEMENT = 500;

const migrations: Migration[] = [
  async (database) => {
    const isSqlite = database.getExecutor().adapter instanceof SqliteAdapter;
    const bytes = isSqlite ? "blob" : "bytea";
    const create = (name: string, columns: Record<string, string>, key: string[]) =>
      Object.entries(columns)
        .reduce<CreateTableBuilder<string, string>>(
          (table, [column, type]) => table.addColumn(column, sql.raw(type), (each) => each.notNull()),
          database.schema.createTable(name),
        )
        .addPrimaryKeyConstraint(`${name}_key`, key)
        .execute();
    const spanKey = { agent_id: "bigint", seq: "bigint", part: "integer", piece: "integer" };

    await create("search_agents", { agent_id: "bigint", indexed_to: "bigint" }, ["agent_id"]);
    await create(
      "search_spans",
      {
        ...spanKey,
        session: "text",
        thread: "bigint",
        turn: "bigint",
        time: "bigint",
        embedded: "integer",
        traits: "text",
        text: "text",
      },
      Object.keys(spanKey),
    );
    await sql`create index search_by_session on search_spans (agent_id, session, seq, turn)`.execute(
      database,
    );
    await sql`create index search_by_turn on search_spans (agent_id, thread, turn)`.execute(database);
    await sql`create index search_by_time on search_spans (agent_id, time, seq)`.execute(database);
    await sql`create index search_by_embedded on search_spans (embedded, agent_id, seq)`.execute(database);
    await create(
      "search_postings",
      { agent_id: "bigint", term: "text", block: "bigint", size: "integer", entries: "text" },
      ["agent_id", "term", "block"],
    );
    await create("search_model", { name: "text" }, ["name"]);
    await create("search_vectors", { ...spanKey, vector: bytes }, Object.keys(spanKey));
    await create("search_sketches", { agent_id: "bigint", block: "bigint", entries: bytes }, [
      "agent_id",
      "block",
    ]);
  },
  // Words are now divided where their script changes. An agent with any text beyond ASCII is indexed again.
  async (database) => {
    const isSqlite = database.getExecutor().adapter instanceof SqliteAdapter;
    const isAffected = isSqlite ? sql`text glob '*[^ -~]*'` : sql`text ~ '[^ -~]'`;
    await sql`delete from search_agents
      where agent_id in (select agent_id from search_spans where ${isAffected})`.execute(database);
    for (const table of ["search_spans", "search_postings", "search_vectors", "search_sketches"]) {
      await sql`delete from ${sql.table(table)}
        where agent_id not in (select agent_id from search_agents)`.execute(database);
    }
  },
  // What rests on a grant now goes in a partition, and its terms are salted. An agent with any is indexed again.
  async (database) => {
    await sql`create table if not exists search_salts (
      agent_id bigint not null, grants text not null, salt text not null, primary key (agent_id, grants)
    )`.execute(database);
    if (!(await tablesIn(database)).includes("part_grants")) return;
    const { numAffectedRows } = await sql`delete from search_agents
      where agent_id in (select agent_id from part_grants)`.execute(database);
    if (!numAffectedRows) return;
    const vectors = (await tablesIn(database)).filter((name) => name === "search_pgvectors");
    for (const table of [
      "search_spans",
      "search_postings",
      "search_vectors",
      "search_sketches",
      ...vectors,
    ]) {
      await sql`delete from ${sql.table(table)}
        where agent_id not in (select agent_id from search_agents)`.execute(database);
    }
    await scheduleScrub(database, "search");
  },
  async (database) => {
    await database.schema
      .createTable("search_changes")
      .ifNotExists()
      .addColumn("agent_id", "bigint", (column) => column.primaryKey())
      .addColumn("seq", "bigint", (column) => column.notNull())
      .execute();
    await sql`insert into search_changes select agent_id, indexed_to from search_agents
      where true on conflict do nothing`.execute(database);
  },
];

export function openStore(database: Database): Promise<Store> {
  return migrate<Tables>(database, "search", migrations, {
    search_agents: "kept",
    search_changes: "kept",
    search_spans: "kept",
    search_postings: "kept",
    search_salts: "kept",
    search_model: "kept",
    search_vectors: "kept",
    search_sketches: "kept",
  });
}

/** `rows` in groups that each fit one statement. */
export function* batches<Row>(rows: readonly Row[], size = ROWS_PER_STATEMENT): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += size) yield rows.slice(start, start + size);
}

export type Bounds = {
  fromSeq: number;
  toSeq: number;
  session?: Hash;
  hidden?(seq: number, part: number): boolean;
};

/** The part of a history that one search may see. */
export type Scope = {
  agentId: number;
  fromSeq: number;
  toSeq: number;
  /** About how many spans it holds. */
  size: number;
  /** The time of its last span. */
  endsAt: number;
  admits(seq: number, part: number, thread: number): boolean;
};

export async function scopeOf(store: Store, agentId: number, bounds: Bounds): Promise<Scope> {
  const { session, hidden } = bounds;
  const spans = store
    .selectFrom("search_spans")
    .select(["seq", "thread", "turn", "time"])
    .where("agent_id", "=", agentId)
    .where("seq", ">=", bounds.fromSeq)
    .where("seq", "<=", bounds.toSeq)
    .$if(session !== undefined, (query) => query.where("session", "=", session as Hash))
    .limit(1);
  const first = await spans.orderBy("seq").executeTakeFirst();
  const last = await spans.orderBy("seq", "desc").executeTakeFirst();
  if (!first || !last) return { agentId, fromSeq: 1, toSeq: 0, size: 0, endsAt: 0, admits: () => false };

  const only = session === undefined ? undefined : first.thread;
  return {
    agentId,
    fromSeq: first.seq,
    toSeq: last.seq,
    endsAt: last.time,
    size: 1 + (only === undefined ? last.seq - first.seq : last.turn - first.turn),
    admits: (seq, part, thread) =>
      seq >= first.seq && seq <= last.seq && (only === undefined || thread === only) && !hidden?.(seq, part),
  };
}
