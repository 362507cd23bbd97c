import { type Database, type Migration, migrate } from "@quorate/host";
import type { Kysely } from "kysely";
import type { Address } from "viem";

/** An agent, and how often it had changed hands when its holder consented. The next transfer voids the row. */
type Held = { agent_id: number; transfers: number };

export type Tables = {
  slack_workspace: { id: string };
  /** Messages that Slack has been told we have, and that no conversation holds yet. */
  slack_inbox: { channel: string; ts: string; thread: string; user: string; text: string };
  slack_members: Held & { channel: string; added_by: string };
  slack_pairings: Held & { user: string };
  slack_wallets: { user: string; address: Address };
  slack_spent_challenges: { nonce: string };
  /** Each thread's latest post that may have reached Slack. */
  slack_attempts: { conversation: string; post: string };
  /** Each direct message to an approver. `sent` is 0 while it may or may not have reached Slack. */
  slack_notices: { id: string; user: string; sent: number };
};

export type SlackStore = Kysely<Tables>;

const migrations: Migration[] = [
  async ({ schema }) => {
    const create = (
      table: keyof Tables,
      columns: Record<string, "text" | "integer">,
      key: string[],
    ): Promise<void> =>
      Object.entries(columns)
        .reduce(
          (builder, [name, type]) => builder.addColumn(name, type, (column) => column.notNull()),
          schema.createTable(table).addPrimaryKeyConstraint(`${table}_key`, key as never[]),
        )
        .execute();
    const held = { agent_id: "integer", transfers: "integer" } as const;
    await create("slack_workspace", { id: "text" }, ["id"]);
    await create("slack_inbox", { channel: "text", ts: "text", thread: "text", user: "text", text: "text" }, [
      "channel",
      "ts",
    ]);
    await create("slack_members", { channel: "text", ...held, added_by: "text" }, ["channel", "agent_id"]);
    await create("slack_pairings", { user: "text", ...held }, ["user"]);
    await create("slack_wallets", { user: "text", address: "text" }, ["user"]);
    await create("slack_spent_challenges", { nonce: "text" }, ["nonce"]);
    await create("slack_attempts", { conversation: "text", post: "text" }, ["conversation"]);
  },
  ({ schema }) =>
    schema
      .createTable("slack_notices")
      .addColumn("id", "text", (column) => column.notNull())
      .addColumn("user", "text", (column) => column.notNull())
      .addColumn("sent", "integer", (column) => column.notNull())
      .addPrimaryKeyConstraint("slack_notices_key", ["id", "user"])
      .execute(),
];

export function openSlackStore(database: Database): Promise<SlackStore> {
  return migrate<Tables>(database, "slack", migrations, {
    slack_workspace: "kept",
    slack_inbox: "kept",
    slack_members: "kept",
    slack_pairings: "kept",
    slack_wallets: "kept",
    slack_spent_challenges: "kept",
    slack_attempts: "kept",
    slack_notices: "kept",
  });
}
