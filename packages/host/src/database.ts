import { QuorateError } from "@quorate/protocol";
import { Kysely } from "kysely";
import { createLocks } from "./concurrency.ts";
import { scrub } from "./erasure/files.ts";
import {
  declare,
  erasureMigrations,
  notingUndeclared,
  type Retention,
  runPendingScrub,
} from "./erasure/retention.ts";
import { connectPostgres, isPostgresUrl, type Postgres } from "./postgres.ts";
import { sqliteDialect } from "./sqlite.ts";

/** A node's store. Each package names its own tables in it, with {@link migrate}. */
export type Database = Kysely<object>;

const shared = new WeakMap<Database, Postgres>();

/** Opens a store: a `postgres://` URL, the path of a SQLite file, or `:memory:` for one that is not kept. */
export function openDatabase(location: string): Database {
  if (!isPostgresUrl(location)) return new Kysely({ dialect: sqliteDialect(location) });
  const postgres = connectPostgres(location);
  const database = new Kysely<object>({ dialect: postgres.dialect });
  shared.set(database, postgres);
  return database;
}

export function postgresOf(database: Database): Postgres | undefined {
  return shared.get(database);
}

/** Runs tasks that share a key one after another, in this process and in any other on the same store. */
export function createStoreLocks<Key extends string | number>(
  database: Database,
  name: string,
): ReturnType<typeof createLocks<Key>> {
  const locked = createLocks<Key>();
  const postgres = postgresOf(database);
  return postgres ? (key, task) => locked(key, () => postgres.exclusively(`${name} ${key}`, task)) : locked;
}

/** One step in a package's schema. Once released, a step never changes: add another. */
export type Migration = (database: Database) => Promise<void>;

type Versions = { schema_versions: { owner: string; version: number } };

const migrating = new WeakMap<Database, ReturnType<typeof createStoreLocks<"schema">>>();

/** Brings `owner`'s tables up to date, all or nothing, and gives the store typed with them. */
export async function migrate<Tables>(
  database: Database,
  owner: string,
  migrations: readonly Migration[],
  retention: Retention<Tables>,
): Promise<Kysely<Tables>> {
  const locked = migrating.get(database) ?? createStoreLocks<"schema">(database, "migration");
  migrating.set(database, locked);
  await locked("schema", async () => {
    await database.schema
      .createTable("schema_versions")
      .ifNotExists()
      .addColumn("owner", "text", (column) => column.primaryKey())
      .addColumn("version", "integer", (column) => column.notNull())
      .execute();
    await database.transaction().execute(async (transaction: Database) => {
      await applyMigrations(transaction, "erasure", erasureMigrations);
      await notingUndeclared(transaction, retention, () => applyMigrations(transaction, owner, migrations));
    });
    await runPendingScrub(database, () => scrub(database));
  });
  declare(database, retention);
  return database as unknown as Kysely<Tables>;
}

async function applyMigrations(
  transaction: Database,
  owner: string,
  migrations: readonly Migration[],
): Promise<void> {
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
}
