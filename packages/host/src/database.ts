import { QuorateError } from "@quorate/protocol";
import { Kysely, sql } from "kysely";
import { sqliteDialect } from "./sqlite.ts";

/** A node's store. Each package names its own tables in it, with {@link migrate}. */
export type Database = Kysely<object>;

/** Opens or creates a SQLite store. `:memory:` opens one that is not kept. */
export function openDatabase(path: string): Database {
  return new Kysely({ dialect: sqliteDialect(path) });
}

/** Clears what has been deleted out of the store's files, its write-ahead log included. */
export async function scrub(database: Database): Promise<void> {
  // A page that was split can keep a stale copy of a row that moved, which only a rewrite removes.
  await sql`vacuum`.execute(database);
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(database);
  if (rows[0]?.busy) {
    throw new QuorateError(
      "unavailable",
      "Another process is reading the store, so its log cannot be cleared. Close it.",
    );
  }
}

/** One step in a package's schema. Once released, a step never changes: add another. */
export type Migration = (database: Database) => Promise<void>;

type Versions = { schema_versions: { owner: string; version: number } };

/** Brings `owner`'s tables up to date, all or nothing, and gives the store typed with them. */
export async function migrate<Tables>(
  database: Database,
  owner: string,
  migrations: readonly Migration[],
): Promise<Kysely<Tables>> {
  await database.schema
    .createTable("schema_versions")
    .ifNotExists()
    .addColumn("owner", "text", (column) => column.primaryKey())
    .addColumn("version", "integer", (column) => column.notNull())
    .execute();

  await database.transaction().execute(async (transaction) => {
    const versions = transaction as unknown as Kysely<Versions>;
    const row = await versions
      .selectFrom("schema_versions")
      .selectAll()
      .where("owner", "=", owner)
      .executeTakeFirst();
    const version = row?.version ?? 0;
    if (version > migrations.length) {
      throw new QuorateError(
        "unsupported_version",
        `This store's ${owner} tables were written by a later version of Quorate. Upgrade Quorate to open it.`,
      );
    }
    if (version === migrations.length) return;
    for (const migration of migrations.slice(version)) await migration(transaction);
    await versions
      .insertInto("schema_versions")
      .values({ owner, version: migrations.length })
      .onConflict((conflict) => conflict.column("owner").doUpdateSet({ version: migrations.length }))
      .execute();
  });
  return database as unknown as Kysely<Tables>;
}
