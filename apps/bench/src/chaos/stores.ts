// Reads a node's files directly, so that what is counted does not depend on the code that is on trial.
import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import type { Address, Hash } from "viem";
import type { Seat } from "./cluster.ts";

/** An interaction as a store has it. `body` is a record's JSON, and `null` until the node has fetched it. */
export type Copy = { agentId: number; seq: number; hash: Hash; body: string | null };

function select<Row>({ store }: Seat, query: string): Row[] {
  using database = new DatabaseSync(store, { readOnly: true, timeout: 10_000 });
  return database.prepare(query).all() as Row[];
}

export function copiesIn(seat: Seat): Copy[] {
  return select(
    seat,
    `select agent_id as agentId, seq, hash,
       '{"header":' || header || ',"signature":"' || signature || '","parts":[' ||
       (select group_concat(body order by part) from parts p where p.agent_id = r.agent_id and p.seq = r.seq) ||
       ']}' as body
     from records r order by agent_id, seq`,
  );
}

/** How each request in a committer's store ended, with `null` for one that is pending. */
export function endingsIn(seat: Seat): Map<Hash, string | null> {
  const query = "select request_id as id, ending ->> 'status' as status from requests";
  return new Map(select<{ id: Hash; status: string | null }>(seat, query).map((row) => [row.id, row.status]));
}

/** The executor of each candidate that a committer found invalid. */
export function accusedBy({ logFile }: Seat): Address[] {
  const lines = readFileSync(logFile, "utf8").split("\n");
  return lines
    .filter((line) => line.endsWith('"a candidate is invalid"}'))
    .map((it) => JSON.parse(it).executor);
}
