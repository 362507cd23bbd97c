// Each message for each webhook. A row outlasts its delivery, so that nothing is queued twice.
import { type Database, type Migration, migrate } from "@quorate/host";
import { sql } from "kysely";

export type Message = {
  id: string;
  webhook: string;
  /** It is sent byte for byte at each attempt. */
  body: string;
  /** The `Seen` that it tells of, by which to find out whether a reorg has undone it. */
  seen: string | null;
  /** The landed block at which it was queued. */
  block_number: number;
  failures: number;
  /** In milliseconds. It is `null` once the message is delivered. */
  due_at: number | null;
};

export type Outbox = {
  /** A message as it was queued, if it has been. */
  get(id: string): Promise<Message | undefined>;
  /** Queues a message, in the place of one with its ID that has yet to be delivered. */
  put(message: Omit<Message, "failures" | "due_at">): Promise<void>;
  /** A webhook's oldest messages that are due. */
  due(webhook: string): Promise<Message[]>;
  delivered(id: string): Promise<void>;
  postpone(message: Message, ms: number): Promise<void>;
  remove(message: Message): Promise<void>;
  /** Forgets the messages of every other webhook. */
  keepOnly(webhooks: readonly string[]): Promise<void>;
};

const migrations: Migration[] = [
  async (database) => {
    await database.schema
      .createTable("webhook_messages")
      .addColumn("id", "text", (column) => column.primaryKey())
      .addColumn("webhook", "text", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .addColumn("seen", "text")
      .addColumn("block_number", "bigint", (column) => column.notNull())
      .addColumn("failures", "integer", (column) => column.notNull())
      .addColumn("due_at", "bigint")
      .execute();
    await sql`create index webhook_messages_due on webhook_messages (webhook, due_at)`.execute(database);
  },
];

const AT_ONCE = 50;

/** Opens it with every undelivered message due at once. */
export async function openOutbox(database: Database): Promise<Outbox> {
  const table = "webhook_messages";
  const store = await migrate<{ [table]: Message }>(database, "webhooks", migrations, { [table]: "kept" });
  const waiting = store.updateTable(table).where("due_at", "is not", null);
  await waiting.set({ due_at: 0 }).execute();
  return {
    get: (id) => store.selectFrom(table).selectAll().where("id", "=", id).executeTakeFirst(),
    async put(message) {
      const row = { ...message, failures: 0, due_at: Date.now() };
      await store
        .insertInto(table)
        .values(row)
        .onConflict((conflict) =>
          conflict.column("id").doUpdateSet(row).where(`${table}.due_at`, "is not", null),
        )
        .execute();
    },
    due: (webhook) =>
      store
        .selectFrom(table)
        .selectAll()
        .where("webhook", "=", webhook)
        .where("due_at", "<=", Date.now())
        .orderBy("block_number")
        .orderBy("due_at")
        .limit(AT_ONCE)
        .execute(),
    delivered: async (id) =>
      void (await waiting.set({ due_at: null, body: "", seen: null }).where("id", "=", id).execute()),
    async postpone({ id, failures }, ms) {
      await waiting
        .set({ failures: failures + 1, due_at: Date.now() + ms })
        .where("id", "=", id)
        .execute();
    },
    async remove({ id, block_number }) {
      await store.deleteFrom(table).where("id", "=", id).where("block_number", "=", block_number).execute();
    },
    keepOnly: async (webhooks) =>
      void (await store.deleteFrom(table).where("webhook", "not in", webhooks).execute()),
  };
}
