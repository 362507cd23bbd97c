// The inverted index is one table, whose pages keep copies of deleted rows. So a term that rests on grants is filed
// under a salted hash, and the salt is erased with the text.
import { hash, randomBytes } from "node:crypto";
import { loadTexts, storeText } from "@quorate/host";
import type { Store } from "../store/tables.ts";

/** What the index files a term under. No term has a `#`. */
export function keyOf(term: string, salt: string | undefined): string {
  return salt ? `#${hash("sha256", salt + term, "base64url").slice(0, 16)}` : term;
}

export async function saltFor(store: Store, agentId: number, grantIds: readonly number[]): Promise<string> {
  const key = { agent_id: agentId, grants: grantIds.join() };
  const row = await store
    .selectFrom("search_salts")
    .select("salt")
    .where((where) => where.and(key))
    .executeTakeFirst();
  const [known] = await loadTexts(store, [row?.salt]);
  if (known) return known;
  const fresh = randomBytes(16).toString("hex");
  const salt = await storeText(store, fresh, grantIds);
  await store
    .insertInto("search_salts")
    .values({ ...key, salt })
    .onConflict((conflict) => conflict.columns(["agent_id", "grants"]).doUpdateSet({ salt }))
    .execute();
  return fresh;
}

/** The salts of an agent's index that have not been erased. */
export async function saltsOf(store: Store, agentId: number): Promise<string[]> {
  const rows = await store
    .selectFrom("search_salts")
    .select("salt")
    .where("agent_id", "=", agentId)
    .execute();
  return (
    await loadTexts(
      store,
      rows.map(({ salt }) => salt),
    )
  ).filter((salt) => salt !== undefined);
}
