import { setImmediate } from "node:timers/promises";
import {
  createLocks,
  type Database,
  deleteTexts,
  loadTexts,
  type Migration,
  migrate,
  scheduleScrub,
  storeText,
} from "@quorate/host";
import { isQuorateError, QuorateError, readJson, stringify } from "@quorate/protocol";
import type { Kysely } from "kysely";
import { Conversation, grantsIn, isActive } from "./rules/conversation.ts";
import { erase } from "./rules/events.ts";

type Tables = {
  /** `body` is from `storeText`. */
  team_conversations: { id: string; active: number; body: string };
  team_grants: { grant_id: number; conversation: string };
};

const migrations: Migration[] = [
  async ({ schema }) => {
    await schema
      .createTable("team_conversations")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("active", "integer", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .execute();
    await schema.createIndex("team_conversations_active").on("team_conversations").column("active").execute();
    await schema
      .createTable("team_grants")
      .addColumn("grant_id", "integer", (column) => column.notNull())
      .addColumn("conversation", "text", (column) => column.notNull())
      .addColumn("held", "integer", (column) => column.notNull())
      .addPrimaryKeyConstraint("team_grants_key", ["grant_id", "conversation"])
      .execute();
  },
  // A conversation that rests on grants moves to a partition.
  async (database) => {
    const store = database as unknown as Kysely<Tables>;
    await database.schema.alterTable("team_grants").dropColumn("held").execute();
    await database.schema
      .createIndex("team_grants_by_conversation")
      .on("team_grants")
      .column("conversation")
      .execute();
    const holders = await store.selectFrom("team_grants").selectAll().execute();
    for (const [id, rows] of Map.groupBy(holders, (row) => row.conversation)) {
      const row = await store
        .selectFrom("team_conversations")
        .select("body")
        .where("id", "=", id)
        .executeTakeFirst();
      const conversation = readJson(Conversation, row?.body);
      const grants = conversation ? grantsIn(conversation) : rows.map((it) => it.grant_id);
      const body = await storeText(store, row?.body ?? "", grants);
      await store.updateTable("team_conversations").set({ body }).where("id", "=", id).execute();
      await scheduleScrub(store, "orchestrator");
    }
  },
];

type Change<From> = (conversation: From) => Conversation | Promise<Conversation>;

/** A conversation is one row, so its messages, timers, bindings and turns change all together or not at all. */
export type Store = {
  read(id: string): Promise<Conversation>;
  /** Changes to one conversation run one after another. Gives whether there was anything to write. */
  upsert(id: string, change: Change<Conversation | undefined>): Promise<boolean>;
  update(id: string, change: Change<Conversation>): Promise<boolean>;
  activeIds(): Promise<string[]>;
  /** Erases what rests on revoked grants, and gives the conversations that held any. */
  erase(grantIds: readonly number[]): Promise<string[]>;
};

export async function openStore(database: Database): Promise<Store> {
  const tables = await migrate<Tables>(database, "orchestrator", migrations, {
    team_conversations: "kept",
    team_grants: "kept",
  });
  const inOrder = createLocks<string>();
  const damaged = (id: string): QuorateError =>
    new QuorateError("corrupt", `Conversation ${id} is damaged. Restore the store, or start another thread.`);

  async function find(id: string): Promise<Conversation | undefined> {
    const row = await tables
      .selectFrom("team_conversations")
      .select("body")
      .where("id", "=", id)
      .executeTakeFirst();
    const [body] = await loadTexts(tables, [row?.body]);
    return row && (readJson(Conversation, body) ?? Promise.reject(damaged(id)));
  }

  const write = (id: string, conversation: Conversation): Promise<void> =>
    tables.transaction().execute(async (transaction) => {
      const old = await transaction
        .selectFrom("team_conversations")
        .select("body")
        .where("id", "=", id)
        .executeTakeFirst();
      await deleteTexts(transaction, [old?.body]);
      const grantIds = grantsIn(conversation);
      const body = await storeText(transaction, stringify(conversation), grantIds);
      const row = { active: Number(isActive(conversation)), body };
      await transaction
        .insertInto("team_conversations")
        .values({ id, ...row })
        .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
        .execute();
      await transaction.deleteFrom("team_grants").where("conversation", "=", id).execute();
      const grants = grantIds.map((grant_id) => ({ grant_id, conversation: id }));
      if (grants.length > 0) await transaction.insertInto("team_grants").values(grants).execute();
    });

  const upsert: Store["upsert"] = (id, change) =>
    inOrder(id, async () => {
      const before = await find(id);
      const after = await change(before);
      if (after !== before) await write(id, after);
      return after !== before;
    });
  const update: Store["update"] = (id, change) =>
    upsert(id, (it) => (it ? change(it) : Promise.reject(damaged(id))));

  return {
    // In turn with writes, which delete the text that the row referred to.
    read: async (id) => (await inOrder(id, () => find(id))) ?? Promise.reject(damaged(id)),
    upsert,
    update,
    async activeIds() {
      const rows = await tables
        .selectFrom("team_conversations")
        .select("id")
        .where("active", "=", 1)
        .execute();
      return rows.map(({ id }) => id);
    },
    async erase(grantIds) {
      const holders = tables.selectFrom("team_grants").select("conversation").distinct();
      const ids = (await holders.where("grant_id", "in", grantIds).execute()).map((row) => row.conversation);
      for (const id of ids) {
        // One that cannot be read goes with its partition, and must not keep the others from being erased.
        await update(id, (conversation) => erase(conversation, new Set(grantIds))).catch((error) => {
          if (!isQuorateError(error, "corrupt")) throw error;
        });
        await setImmediate();
      }
      return ids;
    },
  };
}
