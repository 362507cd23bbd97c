// What each agent has cost this node, by UTC day. Unlike the counts behind the caps, it is kept for good.
import type { Kysely } from "kysely";
import { dayOf } from "./caps.ts";
import { type Database, type Migration, migrate } from "./database.ts";

export type AgentUsage = { agentId: number; requests: number; tokens: number; gasWei: bigint };

export type UsageLog = {
  add(agentId: number, used: { requests?: number; tokens?: number }): Promise<void>;
  /** A second cost for one `nonce` takes the place of the first, as after a reorg. */
  addGas(agentId: number, paid: { nonce: string; wei: bigint }): Promise<void>;
};

/** `nonce` also names the chain and the account. `wei` is in decimal, since it can pass 64 bits. */
type Tables = {
  agent_use: { day: string; agent_id: number; requests: number; tokens: number };
  agent_gas: { nonce: string; day: string; agent_id: number; wei: string };
};

const migrations: Migration[] = [
  async (database) => {
    await database.schema
      .createTable("agent_use")
      .addColumn("day", "text", (column) => column.notNull())
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("requests", "bigint", (column) => column.notNull())
      .addColumn("tokens", "bigint", (column) => column.notNull())
      .addPrimaryKeyConstraint("agent_use_key", ["day", "agent_id"])
      .execute();
    await database.schema
      .createTable("agent_gas")
      .addColumn("nonce", "text", (column) => column.primaryKey())
      .addColumn("day", "text", (column) => column.notNull())
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("wei", "text", (column) => column.notNull())
      .execute();
  },
];

export async function openUsageLog(database: Database, now = (): number => Date.now()): Promise<UsageLog> {
  const store = await migrate<Tables>(database, "usage", migrations, {
    agent_use: "kept",
    agent_gas: "kept",
  });
  return {
    async add(agentId, { requests = 0, tokens = 0 }) {
      await store
        .insertInto("agent_use")
        .values({ day: dayOf(now()), agent_id: agentId, requests, tokens })
        .onConflict((conflict) =>
          conflict.columns(["day", "agent_id"]).doUpdateSet((row) => ({
            requests: row("agent_use.requests", "+", requests),
            tokens: row("agent_use.tokens", "+", tokens),
          })),
        )
        .execute();
    },
    async addGas(agentId, { nonce, wei }) {
      const paid = { day: dayOf(now()), agent_id: agentId, wei: String(wei) };
      await store
        .insertInto("agent_gas")
        .values({ nonce, ...paid })
        .onConflict((conflict) => conflict.column("nonce").doUpdateSet(paid))
        .execute();
    },
  };
}

/**
 * Each agent's use from the day `since` on, over one node's stores, in which it changes nothing. A committer and an
 * executor count the same requests, so those are the most that any one store has.
 */
export async function readUsage(databases: readonly Database[], since = ""): Promise<AgentUsage[]> {
  const byAgent = new Map<number, AgentUsage>();
  function usageOf(agentId: number): AgentUsage {
    const usage = byAgent.get(agentId) ?? { agentId, requests: 0, tokens: 0, gasWei: 0n };
    byAgent.set(agentId, usage);
    return usage;
  }

  for (const database of databases) {
    // A store that only an earlier release has written has no such tables yet.
    if (!(await database.introspection.getTables()).some(({ name }) => name === "agent_use")) continue;
    const store = database as unknown as Kysely<Tables>;
    const worked = await store
      .selectFrom("agent_use")
      .select(({ fn }) => ["agent_id", fn.sum("requests").as("requests"), fn.sum("tokens").as("tokens")])
      .where("day", ">=", since)
      .groupBy("agent_id")
      .execute();
    for (const { agent_id, requests, tokens } of worked) {
      const usage = usageOf(agent_id);
      usage.requests = Math.max(usage.requests, Number(requests));
      usage.tokens += Number(tokens);
    }
    const paid = store.selectFrom("agent_gas").select(["agent_id", "wei"]).where("day", ">=", since);
    for (const { agent_id, wei } of await paid.execute()) usageOf(agent_id).gasWei += BigInt(wei);
  }
  return [...byAgent.values()].sort((a, b) => a.agentId - b.agentId);
}
