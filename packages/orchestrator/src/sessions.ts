import { type Database, type Migration, migrate } from "@quorate/host";
import type { Session } from "./rules/conversation.ts";

type Tables = { team_sessions: { channel: string; agent_id: number; used_at: number } & Session };

const migrations: Migration[] = [
  async ({ schema }) => {
    await schema
      .createTable("team_sessions")
      .addColumn("channel", "text", (column) => column.notNull())
      .addColumn("agent_id", "integer", (column) => column.notNull())
      .addColumn("title", "text", (column) => column.notNull())
      .addColumn("name", "text", (column) => column.notNull())
      .addColumn("used_at", "bigint", (column) => column.notNull())
      .addPrimaryKeyConstraint("team_sessions_key", ["channel", "agent_id", "title"])
      .execute();
  },
];

const MAX_OFFERED = 50;

type Place = { channel: string; agentId: number };

/** The sessions that experts have bound. A title means something only in its own channel. */
export type Sessions = {
  /** The most recently bound first. */
  list(place: Place): Promise<Session[]>;
  /** The session with this one's title. If there is none yet, this one becomes it. */
  bind(place: Place, session: Session, now: number): Promise<Session>;
};

export async function openSessions(database: Database): Promise<Sessions> {
  const tables = await migrate<Tables>(database, "orchestrator-sessions", migrations, {
    team_sessions: "kept",
  });
  return {
    list: ({ channel, agentId }) =>
      tables
        .selectFrom("team_sessions")
        .select(["title", "name"])
        .where("channel", "=", channel)
        .where("agent_id", "=", agentId)
        .orderBy("used_at", "desc")
        .limit(MAX_OFFERED)
        .execute(),
    bind: ({ channel, agentId }, session, now) =>
      tables
        .insertInto("team_sessions")
        .values({ channel, agent_id: agentId, ...session, used_at: now })
        .onConflict((conflict) =>
          conflict.columns(["channel", "agent_id", "title"]).doUpdateSet({ used_at: now }),
        )
        .returning(["title", "name"])
        .executeTakeFirstOrThrow(),
  };
}
