import { type Database, type Migration, migrate } from "@quorate/host";
import type { Kysely } from "kysely";
import type { Hash } from "viem";

/** `scope` keeps apart the rows of different keys and chains that share a store. */
type Tables = {
  relayer_journal: { scope: Hash; nonce: number; body: string };
};

export type Store = Kysely<Tables>;

const migrations: Migration[] = [
  async (database) => {
    await database.schema
      .createTable("relayer_journal")
      .addColumn("scope", "text", (column) => column.notNull())
      .addColumn("nonce", "bigint", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("relayer_journal_key", ["scope", "nonce"])
      .execute();
    await database.schema
      .createTable("relayer_cursors")
      .addColumn("scope", "text", (column) => column.primaryKey())
      .addColumn("block_number", "bigint", (column) => column.notNull())
      .execute();
  },
  (database) => database.schema.dropTable("relayer_cursors").execute(),
];

export function openStore(database: Database): Promise<Store> {
  return migrate<Tables>(database, "relayer", migrations);
}
