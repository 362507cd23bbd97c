// Text that rests on grants is stored in a table for just that set of grants, and other rows refer to it.
// Deleting a row does not clear a file: SQLite leaves copies behind when it splits a page, and PostgreSQL keeps
// dead tuples. Dropping a table does, at a cost that follows the table's size and not the store's.
import { randomBytes } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { type Kysely, SqliteAdapter, sql } from "kysely";

export type PartitionRow = {
  id: string;
  /** The grants' IDs in order, with commas between. */
  grants: string;
  /** A `closed` one takes no more text. A `dropped` one has no table, but the store's log may still hold it. */
  state: "open" | "closed" | "dropped";
};

type Store = Kysely<{
  grant_partitions: PartitionRow;
  [table: `granted_${string}`]: { id: string; body: string };
}>;

/** A store or a transaction, whichever package's tables it is typed with. */
// biome-ignore lint/suspicious/noExplicitAny: Kysely is invariant in its tables.
export type AnyStore = Kysely<any>;

/** JSON never begins like this. */
const REFERENCE = /^@([\da-f]{16})\/([\da-f]+)$/;
const ROWS_AT_ONCE = 200;

const tableOf = (id: string): `granted_${string}` => `granted_${id}`;

export const isPartitionTable = (name: string): boolean => /^granted_[\da-f]{16}$/.test(name);

export const isSqlite = (store: AnyStore): boolean => store.getExecutor().adapter instanceof SqliteAdapter;

function atomically<Result>(store: Store, task: (store: Store) => Promise<Result>): Promise<Result> {
  return store.isTransaction ? task(store) : store.transaction().execute(task);
}

function* batches<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += ROWS_AT_ONCE)
    yield items.slice(start, start + ROWS_AT_ONCE);
}

/** The open partition for a set of grants, which stays open until the transaction ends. */
async function openPartition(transaction: Store, grantIds: readonly number[]): Promise<string> {
  const grants = [...new Set(grantIds)].sort((a, b) => a - b).join();
  const open = await transaction
    .selectFrom("grant_partitions")
    .select("id")
    .where("grants", "=", grants)
    .where(sql<boolean>`state = 'open'`)
    .$if(!isSqlite(transaction), (query) => query.forShare())
    .executeTakeFirst();
  if (open) return open.id;

  const id = randomBytes(8).toString("hex");
  const { numInsertedOrUpdatedRows } = await transaction
    .insertInto("grant_partitions")
    .values({ id, grants, state: "open" })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  if (!numInsertedOrUpdatedRows) return openPartition(transaction, grantIds);
  const table = sql.table(tableOf(id));
  await sql`create table ${table} (id text primary key, body text not null)`.execute(transaction);
  // The planner's statistics would hold sample values.
  if (!isSqlite(transaction))
    await sql`alter table ${table} alter body set statistics 0`.execute(transaction);
  return id;
}

/** Has the store watch grants for a revocation. {@link storeTexts} does so by itself. */
export async function watchGrants(store: AnyStore, grantIds: readonly number[]): Promise<void> {
  if (grantIds.length > 0) await atomically(store, (transaction) => openPartition(transaction, grantIds));
}

/** What to put in a column for each JSON text: the text itself or, if it rests on grants, a reference to it. */
export async function storeTexts(
  store: AnyStore,
  texts: readonly { text: string; grants?: readonly number[] | undefined }[],
): Promise<string[]> {
  const values = texts.map(({ text }) => text);
  const granted = texts.flatMap(({ text, grants }, index) => (grants?.length ? { text, grants, index } : []));
  if (granted.length === 0) return values;
  await atomically(store, async (transaction) => {
    for (const group of Map.groupBy(granted, ({ grants }) => grants.join()).values()) {
      const partition = await openPartition(transaction, group[0]?.grants ?? []);
      const rows = group.map(({ text, index }) => {
        // Led by the time, so that rows are added at the end of the table's index.
        const id = Date.now().toString(16) + randomBytes(8).toString("hex");
        values[index] = `@${partition}/${id}`;
        return { id, body: text };
      });
      for (const batch of batches(rows))
        await transaction.insertInto(tableOf(partition)).values(batch).execute();
    }
  });
  return values;
}

export async function storeText(store: AnyStore, text: string, grants?: readonly number[]): Promise<string> {
  return (await storeTexts(store, [{ text, grants }]))[0] as string;
}

type Value = string | null | undefined;

/** Visits the references among `values` whose partitions are still there, a statement's worth at a time. */
async function forReferences(
  store: Store,
  values: readonly Value[],
  visit: (store: Store, partition: string, ids: string[]) => Promise<unknown>,
): Promise<void> {
  const references = values.flatMap((value) => {
    const [, partition, id] = REFERENCE.exec(value ?? "") ?? [];
    return partition && id ? { partition, id } : [];
  });
  if (references.length === 0) return;
  const groups = Map.groupBy(references, ({ partition }) => partition);
  await atomically(store, async (transaction) => {
    const present = await transaction
      .selectFrom("grant_partitions")
      .select("id")
      .where("id", "in", [...groups.keys()])
      .where("state", "!=", "dropped")
      .execute();
    for (const { id: partition } of present) {
      const ids = groups.get(partition)?.map(({ id }) => id) ?? [];
      for (const batch of batches(ids)) await visit(transaction, partition, batch);
    }
  });
}

/** The text behind each value that {@link storeTexts} gave, or `undefined` if it has been erased. */
export async function loadTexts(store: AnyStore, values: readonly Value[]): Promise<(string | undefined)[]> {
  const found = new Map<string, string>();
  await forReferences(store, values, async (transaction, partition, ids) => {
    const rows = await transaction
      .selectFrom(tableOf(partition))
      .selectAll()
      .where("id", "in", ids)
      .execute();
    for (const { id, body } of rows) found.set(`@${partition}/${id}`, body);
  });
  return values.map((value) => (value && REFERENCE.test(value) ? found.get(value) : (value ?? undefined)));
}

/** Frees the room of texts whose references are deleted. Erasure does not depend on it. */
export function deleteTexts(store: AnyStore, values: readonly Value[]): Promise<void> {
  return forReferences(store, values, (transaction, partition, ids) =>
    transaction.deleteFrom(tableOf(partition)).where("id", "in", ids).execute(),
  );
}

export async function listPartitions(store: AnyStore): Promise<{ id: string; grantIds: number[] }[]> {
  const rows = await (store as Store).selectFrom("grant_partitions").select(["id", "grants"]).execute();
  return rows.map(({ id, grants }) => ({ id, grantIds: grants.split(",").map(Number) }));
}

/** It waits for whoever is writing there. Text that comes later goes to a new partition, which is watched too. */
export async function closePartition(store: AnyStore, id: string): Promise<void> {
  const update = (store as Store).updateTable("grant_partitions").set({ state: "closed" });
  await update.where("id", "=", id).where("state", "=", "open").execute();
}

export async function dropPartition(store: AnyStore, id: string): Promise<void> {
  const table = sql.table(tableOf(id));
  const { state } =
    (await (store as Store)
      .selectFrom("grant_partitions")
      .select("state")
      .where("id", "=", id)
      .executeTakeFirst()) ?? {};
  if (state !== "closed") return;
  // SQLite overwrites every page that it frees, on the main thread, so a large table is emptied in steps.
  const step = sql`delete from ${table} where rowid in (select rowid from ${table} limit ${ROWS_AT_ONCE})`;
  while (isSqlite(store) && (await step.execute(store)).numAffectedRows) await setImmediate();
  await atomically(store, async (transaction) => {
    await transaction
      .updateTable("grant_partitions")
      .set({ state: "dropped" })
      .where("id", "=", id)
      .execute();
    await sql`drop table ${table}`.execute(transaction);
  });
}

export async function forgetPartition(store: AnyStore, id: string): Promise<void> {
  await (store as Store).deleteFrom("grant_partitions").where("id", "=", id).execute();
}
