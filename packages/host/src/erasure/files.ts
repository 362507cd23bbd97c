// Clears what has been deleted out of a store's files. PostgreSQL's own log and backups keep it.
import { QuorateError } from "@quorate/protocol";
import { sql } from "kysely";
import { type AnyStore, isSqlite } from "./partitions.ts";

/** Rewrites the whole store, which blocks it for as long as that takes. */
export async function scrub(database: AnyStore): Promise<void> {
  if (isSqlite(database)) {
    await sql`vacuum`.execute(database);
    return truncateLog(database);
  }
  // The planner's statistics hold sample values, so they are taken again before their table is rewritten.
  await sql`analyze`.execute(database);
  await sql`vacuum full`.execute(database);
}

/** Rewrites small tables, so that no page of theirs keeps a deleted row. */
export async function rewriteTables(database: AnyStore, names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  const tables = names.map((name) => sql.table(name));
  if (!isSqlite(database)) {
    await sql`analyze ${sql.join(tables)}`.execute(database);
    await sql`vacuum full ${sql.join(tables)}, pg_statistic`.execute(database);
    return;
  }
  for (const table of tables) {
    await database.transaction().execute(async (transaction) => {
      await sql`create table rewriting as select * from ${table}`.execute(transaction);
      await sql`delete from ${table}`.execute(transaction);
      await sql`insert into ${table} select * from rewriting`.execute(transaction);
      await sql`drop table rewriting`.execute(transaction);
    });
  }
}

/** Empties SQLite's write-ahead log. It does not wait for a reader, since that wait would stop the main thread. */
export async function truncateLog(database: AnyStore): Promise<void> {
  if (!isSqlite(database)) return;
  const isBusy = await database.connection().execute(async (connection) => {
    const [usual] = (await sql<{ timeout: number }>`pragma busy_timeout`.execute(connection)).rows;
    await sql`pragma busy_timeout = 0`.execute(connection);
    try {
      return (await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(connection)).rows[0]?.busy;
    } finally {
      await sql`pragma busy_timeout = ${sql.lit(usual?.timeout ?? 0)}`.execute(connection);
    }
  });
  if (!isBusy) return;
  throw new QuorateError(
    "unavailable",
    "Another process is reading the store, so erasure cannot clear its write-ahead log. Close that process, or wait for it to finish.",
  );
}
