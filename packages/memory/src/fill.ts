import {
  checkRecord,
  grantsOf,
  hashRecord,
  type InteractionRecord,
  MAX_RECORDS,
  withoutParts,
} from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { getGrantStates } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { writeBody } from "./records.ts";
import type { Store } from "./tables.ts";

type Offered = readonly (InteractionRecord | null)[];

/** Somewhere to get bodies. It is not trusted: it may give any records, or none. */
export type Supplier = (wanted: { hash: Hash; blockNumber: number }[]) => Promise<Offered>;

function lacking(store: Store, agentId: number) {
  return store
    .selectFrom("records")
    .select(["seq", "hash", "block_number as blockNumber"])
    .where("agent_id", "=", agentId)
    .where("whole", "=", 0);
}

/** Fetches the bodies that the store lacks, from `from` on, and gives the first that nobody supplied. */
export async function fill(
  connection: Connection,
  store: Store,
  { agentId, from, suppliers }: { agentId: number; from: number; suppliers: readonly Supplier[] },
): Promise<number | undefined> {
  const page = lacking(store, agentId).where("seq", ">=", from).orderBy("seq").limit(MAX_RECORDS);
  let wanted = await page.execute();
  for (const supplier of suppliers) {
    while (wanted.length > 0) {
      const taken = await accept(connection, store, agentId, await supplier(wanted).catch(() => []));
      if (taken === 0) break;
      wanted = await page.execute();
    }
  }
  return wanted[0]?.seq;
}

/** Stores those of `offered` that are true bodies of interactions which lack one, and says how many. */
export async function accept(
  connection: Connection,
  store: Store,
  agentId: number,
  offered: Offered,
): Promise<number> {
  const records = new Map(
    offered.flatMap((record) => (record ? [[hashRecord(record), record] as const] : [])),
  );
  if (records.size === 0) return 0;
  const rows = await lacking(store, agentId)
    .where("hash", "in", [...records.keys()])
    .execute();
  const grants = new Set(rows.flatMap(({ hash }) => grantsOf(records.get(hash) as InteractionRecord)));
  const states = await getGrantStates(connection, [...grants]);
  const revoked = new Set(states.filter(({ status }) => status === "revoked").map(({ grantId }) => grantId));

  const bodies: { seq: number; record: InteractionRecord }[] = [];
  for (const { seq, hash } of rows) {
    const record = records.get(hash) as InteractionRecord;
    const isRevoked = (grantId: number): boolean => revoked.has(grantId);
    // A revoked part is the only kind that may be absent, and it is never stored again.
    const isWhole = record.parts.every(
      (part, index) => part || record.header.parts[index]?.grants?.some(isRevoked),
    );
    if (!isWhole || (await checkRecord(connection.deployment, record)).status !== "valid") continue;
    bodies.push({ seq, record: withoutParts(record, isRevoked) });
  }
  await store.transaction().execute(async (transaction) => {
    for (const { seq, record } of bodies) await writeBody(transaction, agentId, seq, record);
  });
  return bodies.length;
}

export async function countLacking(store: Store, agentId: number): Promise<number> {
  const query = lacking(store, agentId).clearSelect();
  const row = await query.select(({ fn }) => fn.countAll().as("count")).executeTakeFirstOrThrow();
  return Number(row.count);
}
