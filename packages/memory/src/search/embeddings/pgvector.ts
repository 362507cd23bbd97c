import { type Database, type Migration, migrate } from "@quorate/host";
import { QuorateError } from "@quorate/protocol";
import { type RawBuilder, sql } from "kysely";
import { batches, type Scope, type Store } from "../store/tables.ts";
import { idOf, type Key } from "../text/spans.ts";
import type { Vectors } from "./vectors.ts";

const migrations: Migration[] = [
  async (database) => {
    await sql`create extension if not exists vector`.execute(database).catch((cause) => {
      const message =
        "The store lacks pgvector. Install it, and run `create extension vector` there as a superuser.";
      throw new QuorateError("unavailable", message, { cause });
    });
    // No width is given, since that is the model's to choose.
    await sql`create table search_pgvectors (
      agent_id bigint, seq bigint, part integer, piece integer,
      thread bigint not null, stated boolean not null, vector vector not null,
      primary key (agent_id, seq, part, piece)
    )`.execute(database);
  },
  // Follows the search tables' second migration, which dropped some agents' indexes.
  async (database) => {
    await sql`delete from search_pgvectors
      where agent_id not in (select agent_id from search_agents)`.execute(database);
  },
];

const literal = (vector: Float32Array): RawBuilder<unknown> => sql`${`[${vector.join(",")}]`}::vector`;

function rowsOf(keys: readonly Key[]): RawBuilder<unknown> {
  return sql.join(
    keys.map(({ seq, part, piece }) => sql`(${seq}::bigint, ${part}::integer, ${piece}::integer)`),
  );
}

/** Vectors in PostgreSQL. The search is exact, so that nothing hidden or erased lingers in an index's graph. */
export async function openPgvector(database: Database): Promise<Vectors> {
  await migrate(database, "pgvector", migrations, { search_pgvectors: "kept" });

  async function nearestOf(
    store: Store,
    scope: Scope,
    vector: Float32Array,
    count: number,
    stated: boolean,
  ): Promise<Key[]> {
    // What the scope admits is known only here, so the limit is raised until enough results pass it.
    for (let limit = 2 * count; ; limit *= 8) {
      const { rows } = await sql<Key & { thread: number }>`
        select seq, part, piece, thread from search_pgvectors
        where agent_id = ${scope.agentId} and seq between ${scope.fromSeq} and ${scope.toSeq} and stated = ${stated}
        order by vector <#> ${literal(vector)} limit ${limit}`.execute(store);
      const admitted = rows.filter(({ seq, part, thread }) => scope.admits(seq, part, thread));
      if (admitted.length >= count || rows.length < limit) return admitted.slice(0, count);
    }
  }

  return {
    async put(store, agentId, spans) {
      for (const batch of batches(spans)) {
        const values = batch.map(
          ({ seq, part, piece, thread, stated, vector }) =>
            sql`(${agentId}, ${seq}, ${part}, ${piece}, ${thread}, ${stated}, ${literal(vector)})`,
        );
        await sql`insert into search_pgvectors values ${sql.join(values)}`.execute(store);
      }
    },
    async remove(store, agentId, keys) {
      for (const batch of batches(keys)) {
        await sql`delete from search_pgvectors
          where agent_id = ${agentId} and (seq, part, piece) in (${rowsOf(batch)})`.execute(store);
      }
    },
    clear: async (store) => void (await sql`delete from search_pgvectors`.execute(store)),
    nearest: async (store, scope, vector, count) => [
      ...(await nearestOf(store, scope, vector, count, true)),
      ...(await nearestOf(store, scope, vector, count, false)),
    ],
    async cosines(store, agentId, keys, vector) {
      const cosines = new Map<string, number>();
      for (const batch of batches(keys)) {
        const { rows } = await sql<Key & { cosine: number }>`
          select seq, part, piece, -(vector <#> ${literal(vector)}) as cosine from search_pgvectors
          where agent_id = ${agentId} and (seq, part, piece) in (${rowsOf(batch)})`.execute(store);
        for (const row of rows) cosines.set(idOf(row), row.cosine);
      }
      return cosines;
    },
  };
}
