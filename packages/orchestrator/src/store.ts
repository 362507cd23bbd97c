import { createLocks, type Database, type Migration, migrate, scrub } from "@quorate/host";
import { QuorateError, readJson, stringify } from "@quorate/protocol";
import { Conversation, grantsIn, isActive } from "./rules/conversation.ts";
import { erase } from "./rules/events.ts";

type Tables = {
  team_conversations: { id: string; active: number; body: string };
  /** `held` is 0 from when a grant's text is overwritten until the store's files have been cleared of it. */
  team_grants: { grant_id: number; conversation: string; held: number };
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
];

type Change<From> = (conversation: From) => Conversation | Promise<Conversation>;

/** A conversation is one row, so its messages, timers, bindings and turns change all together or not at all. */
export type Store = {
  read(id: string): Promise<Conversation>;
  /** Changes to one conversation run one after another. Gives whether there was anything to write. */
  upsert(id: string, change: Change<Conversation | undefined>): Promise<boolean>;
  update(id: string, change: Change<Conversation>): Promise<boolean>;
  activeIds(): Promise<string[]>;
  heldGrants(): Promise<number[]>;
  /** Erases what rests on revoked grants, and gives the conversations that held any. */
  erase(grantIds: readonly number[]): Promise<string[]>;
};

export async function openStore(database: Database): Promise<Store> {
  const tables = await migrate<Tables>(database, "orchestrator", migrations);
  const inOrder = createLocks<string>();
  const damaged = (id: string): QuorateError =>
    new QuorateError("corrupt", `Conversation ${id} is damaged. Restore the store, or start another thread.`);

  async function find(id: string): Promise<Conversation | undefined> {
    const row = await tables
      .selectFrom("team_conversations")
      .select("body")
      .where("id", "=", id)
      .executeTakeFirst();
    return row && (readJson(Conversation, row.body) ?? Promise.reject(damaged(id)));
  }

  function write(id: string, conversation: Conversation): Promise<void> {
    const row = { active: Number(isActive(conversation)), body: stringify(conversation) };
    const grants = grantsIn(conversation).map((grant_id) => ({ grant_id, conversation: id, held: 1 }));
    return tables.transaction().execute(async (transaction) => {
      await transaction
        .insertInto("team_conversations")
        .values({ id, ...row })
        .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
        .execute();
      if (grants.length === 0) return;
      await transaction
        .insertInto("team_grants")
        .values(grants)
        .onConflict((conflict) => conflict.columns(["grant_id", "conversation"]).doUpdateSet({ held: 1 }))
        .execute();
    });
  }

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
    read: async (id) => (await find(id)) ?? Promise.reject(damaged(id)),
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
    async heldGrants() {
      const rows = await tables.selectFrom("team_grants").select("grant_id").distinct().execute();
      return rows.map((row) => row.grant_id);
    },
    async erase(grantIds) {
      // An answer that arrives after this marks its grants as held again, and the next pass finds it.
      const rows = await tables
        .updateTable("team_grants")
        .set({ held: 0 })
        .where("grant_id", "in", grantIds)
        .returning("conversation")
        .execute();
      const ids = [...new Set(rows.map((row) => row.conversation))];
      for (const id of ids) await update(id, (conversation) => erase(conversation, new Set(grantIds)));
      await scrub(database);
      await tables
        .deleteFrom("team_grants")
        .where("grant_id", "in", grantIds)
        .where("held", "=", 0)
        .execute();
      return ids;
    },
  };
}
