import { type Database, type Migration, migrate } from "@quorate/host";
import {
  type Agent,
  committerRoutes,
  Definition,
  hashDefinition,
  readJson,
  stringify,
} from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { getPublishedDefinition } from "@quorate/sdk/internal";
import { type Hash, zeroHash } from "viem";
import type { Members } from "./members.ts";

/** The bodies of the definitions whose hashes the registry has held. */
export type Definitions = {
  put(agentId: number, definition: Definition): Promise<void>;
  get(agentId: number, hash: Hash): Promise<Definition | undefined>;
  /** The agent's definition, from this store, a member or the chain. */
  find(agent: Agent, members: Members, signal: AbortSignal): Promise<Definition | undefined>;
  /** The agents that this node has a definition for. */
  agentIds(): Promise<number[]>;
};

type Tables = { definitions: { agent_id: number; hash: Hash; body: string } };

const migrations: Migration[] = [
  (database) =>
    database.schema
      .createTable("definitions")
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("hash", "text", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("definitions_key", ["agent_id", "hash"])
      .execute(),
];

export const FETCH_MS = 5_000;

export async function openDefinitions(connection: Connection, database: Database): Promise<Definitions> {
  const store = await migrate<Tables>(database, "jobs", migrations, { definitions: "kept" });
  const lastUsed = new Map<number, { hash: Hash; definition: Definition }>();

  async function put(agentId: number, definition: Definition): Promise<void> {
    const body = stringify(definition);
    await store
      .insertInto("definitions")
      .values({ agent_id: agentId, hash: hashDefinition(definition), body })
      .onConflict((conflict) => conflict.columns(["agent_id", "hash"]).doUpdateSet({ body }))
      .execute();
  }

  async function get(agentId: number, hash: Hash): Promise<Definition | undefined> {
    const used = lastUsed.get(agentId);
    if (used?.hash === hash) return used.definition;
    const query = store.selectFrom("definitions").select("body").where("agent_id", "=", agentId);
    const definition = readJson(Definition, (await query.where("hash", "=", hash).executeTakeFirst())?.body);
    if (!definition || hashDefinition(definition) !== hash) return undefined;
    lastUsed.set(agentId, { hash, definition });
    return definition;
  }

  return {
    put,
    get,
    async find({ agentId, definitionHash: hash }, members, signal) {
      if (hash === zeroHash) return undefined;
      const stored = await get(agentId, hash);
      if (stored) return stored;
      const answers = members.others().map(async (member) => {
        const options = { signal, timeoutMs: FETCH_MS };
        const { definition } = await members.call(
          member,
          committerRoutes.getDefinition,
          { agentId, hash },
          options,
        );
        if (hashDefinition(definition) !== hash)
          throw new Error("A member sent a definition with the wrong hash.");
        return definition;
      });
      const fetched = await Promise.any(answers).catch(() =>
        getPublishedDefinition(connection, { agentId, definitionHash: hash }),
      );
      if (fetched) await put(agentId, fetched);
      return fetched;
    },
    async agentIds() {
      const rows = await store.selectFrom("definitions").select("agent_id").distinct().execute();
      return rows.map((row) => row.agent_id);
    },
  };
}
