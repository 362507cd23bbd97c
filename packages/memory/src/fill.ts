import {
  checkRecord,
  type Deployment,
  hashRecord,
  type InteractionRecord,
  MAX_RECORDS,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { writeBody } from "./records.ts";
import type { Store } from "./tables.ts";

/** Somewhere to get bodies. It is not trusted: it may give any records, or none. */
export type Supplier = (hashes: Hash[]) => Promise<readonly (InteractionRecord | null)[]>;

/** Fetches the bodies that the store lacks, from `from` on, and gives the first that nobody supplied. */
export async function fill(
  deployment: Deployment,
  store: Store,
  { agentId, from, suppliers }: { agentId: number; from: number; suppliers: readonly Supplier[] },
): Promise<number | undefined> {
  let firstMissing: number | undefined;
  for (let next = from; ; ) {
    const rows = await store
      .selectFrom("records")
      .select(["seq", "hash"])
      .where("agent_id", "=", agentId)
      .where("whole", "=", 0)
      .where("seq", ">=", next)
      .orderBy("seq")
      .limit(MAX_RECORDS)
      .execute();
    if (rows.length === 0) return firstMissing;

    const found = await gather(
      deployment,
      rows.map(({ hash }) => hash),
      suppliers,
    );
    await store.transaction().execute(async (transaction) => {
      for (const { seq, hash } of rows) {
        const record = found.get(hash);
        if (record) await writeBody(transaction, agentId, seq, record);
        else firstMissing ??= seq;
        next = seq + 1;
      }
    });
    if (found.size === 0) return firstMissing;
  }
}

async function gather(
  deployment: Deployment,
  hashes: Hash[],
  suppliers: readonly Supplier[],
): Promise<Map<Hash, InteractionRecord>> {
  const wanted = new Set(hashes);
  const found = new Map<Hash, InteractionRecord>();
  for (const supplier of suppliers) {
    if (wanted.size === 0) break;
    for (const record of await supplier([...wanted]).catch(() => [])) {
      if (!record || record.parts.includes(null)) continue;
      const hash = hashRecord(record);
      if (!wanted.has(hash) || (await checkRecord(deployment, record)).status !== "valid") continue;
      wanted.delete(hash);
      found.set(hash, record);
    }
  }
  return found;
}
