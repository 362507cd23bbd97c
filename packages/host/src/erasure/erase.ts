// The one owner of erasure for a store, and for the caches of its process.
import { clearCaches, memo } from "@quorate/protocol";
import { sql } from "kysely";
import { createStoreLocks, type Database } from "../database.ts";
import { rewriteTables, truncateLog } from "./files.ts";
import { closePartition, dropPartition, forgetPartition, listPartitions, watchGrants } from "./partitions.ts";
import { tablesToClear } from "./retention.ts";

/** Removes the rows and the state that rest on revoked grants. It may be called again for the same ones. */
export type Eraser = (grantIds: readonly number[]) => Promise<void>;

const erasers = new WeakMap<Database, Map<string, Eraser>>();
const locks = new WeakMap<Database, ReturnType<typeof createStoreLocks<"all">>>();

/** Has `eraser` run at each revocation, while the text can still be read. It replaces one of the same name. */
export function onErase(database: Database, name: string, eraser: Eraser): void {
  memo(erasers, database, () => new Map()).set(name, eraser);
}

/** The grants whose text may be anywhere in the store. */
export async function heldGrants(database: Database): Promise<number[]> {
  return [...new Set((await listPartitions(database)).flatMap(({ grantIds }) => grantIds))];
}

/** Wraps a write that does not go through `storeTexts`, so that its grants are watched. It never waits for erasure. */
export async function holding(
  database: Database,
  grantIds: readonly number[],
  write: () => Promise<void>,
): Promise<void> {
  await watchGrants(database, grantIds);
  await write();
  // An erasure may have passed in between, and then another must follow.
  await watchGrants(database, grantIds);
}

/** Leaves nothing of revoked grants in the store's files. If it fails or is cut short, they are still held. */
export function eraseGrants(database: Database, grantIds: readonly number[]): Promise<void> {
  const locked = memo(locks, database, () => createStoreLocks<"all">(database, "erasure"));
  return locked("all", async () => {
    const partitions = (await listPartitions(database))
      .filter((partition) => partition.grantIds.some((grantId) => grantIds.includes(grantId)))
      .map(({ id }) => id);
    for (const id of partitions) await closePartition(database, id);
    for (const eraser of erasers.get(database)?.values() ?? []) await eraser(grantIds);
    for (const id of partitions) await dropPartition(database, id);
    clearCaches();

    const { emptied, rewritten } = await tablesToClear(database);
    for (const name of emptied) await sql`delete from ${sql.table(name)}`.execute(database);
    await rewriteTables(database, [...emptied, ...rewritten]);
    await truncateLog(database);
    for (const id of partitions) await forgetPartition(database, id);
  });
}
