// What a revocation does to each of a store's tables. `eraseRevoked` is the one loop that erases. To add a table or a cache:
//
// - Text that may rest on a grant: write it with `storeTexts`, read it with `loadTexts`, and declare the table `kept`.
// - Such text for a few minutes, in a small table: write it inside `holding`, delete it in `onErase`, and declare the
//   table `rewritten`.
// - No such text: declare the table `kept`.
// - A cache: use `createCache`, or wrap a `Map` in `clearOnErasure`. `keepOnErasure` exempts one with no such text.
//
// Tables are declared in the call to `migrate`, where leaving one out is a type error.
import { type Kysely, sql } from "kysely";
import { type AnyStore, isPartitionTable, isSqlite } from "./partitions.ts";

/**
 * - `kept`: it holds no text that rests on a grant, except by a reference from `storeTexts`.
 * - `rewritten`: it holds such text for a short while. Its owner removes that in `onErase`, and then the whole
 *   table is written again. So it must stay small, and no foreign key may refer to it.
 *
 * A table that a migration makes and that has neither is emptied.
 */
export type Retention<Tables> = Record<keyof Tables, "kept" | "rewritten">;

type Declared = Record<string, "kept" | "rewritten">;
type Store = Kysely<{ undeclared_tables: { name: string }; pending_scrubs: { owner: string } }>;

const declarations = new WeakMap<AnyStore, Declared>();

export const erasureMigrations = [
  async (store: AnyStore): Promise<void> => {
    await sql`create table grant_partitions (id text primary key, grants text not null, state text not null)`.execute(
      store,
    );
    await sql`create unique index grant_partitions_open on grant_partitions (grants) where state = 'open'`.execute(
      store,
    );
    await sql`create table undeclared_tables (name text primary key)`.execute(store);
    await sql`create table pending_scrubs (owner text primary key)`.execute(store);
  },
];

export async function tablesIn(store: AnyStore): Promise<string[]> {
  const query = isSqlite(store)
    ? sql<{ name: string }>`select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*'`
    : sql<{ name: string }>`select tablename as name from pg_tables where schemaname = current_schema()`;
  return (await query.execute(store)).rows.map(({ name }) => name).filter((name) => !isPartitionTable(name));
}

export function declare(database: AnyStore, retention: Declared | undefined): void {
  declarations.set(database, { ...declarations.get(database), ...retention });
}

/** Runs migrations, and notes the tables that they make and that `retention` leaves out. */
export async function notingUndeclared(
  transaction: AnyStore,
  retention: Declared | undefined,
  run: () => Promise<void>,
): Promise<void> {
  const before = await tablesIn(transaction);
  await run();
  for (const name of await tablesIn(transaction)) {
    if (before.includes(name) || retention?.[name]) continue;
    await (transaction as Store)
      .insertInto("undeclared_tables")
      .values({ name })
      .onConflict((it) => it.doNothing())
      .execute();
  }
}

export async function tablesToClear(database: AnyStore): Promise<{ emptied: string[]; rewritten: string[] }> {
  const declared = declarations.get(database) ?? {};
  const present = await tablesIn(database);
  const undeclared = await (database as Store).selectFrom("undeclared_tables").select("name").execute();
  return {
    emptied: undeclared.map(({ name }) => name).filter((name) => present.includes(name) && !declared[name]),
    rewritten: present.filter((name) => declared[name] === "rewritten"),
  };
}

/** For a migration that moves text into partitions: has the whole store rewritten once, before it is used. */
export async function scheduleScrub(transaction: AnyStore, owner: string): Promise<void> {
  await (transaction as Store)
    .insertInto("pending_scrubs")
    .values({ owner })
    .onConflict((it) => it.doNothing())
    .execute();
}

export async function runPendingScrub(database: AnyStore, scrub: () => Promise<void>): Promise<void> {
  const store = database as Store;
  if (!(await store.selectFrom("pending_scrubs").selectAll().executeTakeFirst())) return;
  await scrub();
  await store.deleteFrom("pending_scrubs").execute();
}
