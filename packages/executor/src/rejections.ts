// An executor that has rejected a request rejects it in every later job. Otherwise a leader could issue
// jobs until a wavering model approved.
import { type Database, type Migration, migrate } from "@quorate/host";
import type { Hash } from "viem";
import type { Lobe } from "./lobes/lobe.ts";

export type Rejections = {
  /** Must resolve before the rejecting candidate leaves this node. */
  add(rejection: { requestId: Hash; deadline: number; reason: string }): Promise<void>;
  /** A lobe that repeats the earlier rejection, if there was one. */
  lobeFor(requestId: Hash): Promise<Lobe | undefined>;
  /** Forgets requests that had expired by `time`. */
  prune(time: number): Promise<void>;
};

/** `reason` is JSON, since PostgreSQL's text cannot hold NUL. */
type Tables = { rejections: { request_id: Hash; deadline: number; reason: string } };

const migrations: Migration[] = [
  (database) =>
    database.schema
      .createTable("rejections")
      .addColumn("request_id", "text", (column) => column.primaryKey())
      .addColumn("deadline", "bigint", (column) => column.notNull())
      .addColumn("reason", "text", (column) => column.notNull())
      .execute(),
];

/** Longer than any reorg that could bring an expired request back. */
const KEEP_SECONDS = 3_600;

export async function openRejections(database: Database): Promise<Rejections> {
  const store = await migrate<Tables>(database, "executor", migrations, { rejections: "kept" });
  return {
    async add({ requestId, deadline, reason }) {
      await store
        .insertInto("rejections")
        .values({ request_id: requestId, deadline, reason: JSON.stringify(reason) })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    },
    async lobeFor(requestId) {
      const query = store.selectFrom("rejections").select("reason");
      const row = await query.where("request_id", "=", requestId).executeTakeFirst();
      if (!row) return undefined;
      return async ({ call }) => {
        await call("introduce_decision", {});
        await call("reply_decision", { approval: false });
        return { text: JSON.parse(row.reason) };
      };
    },
    async prune(time) {
      await store
        .deleteFrom("rejections")
        .where("deadline", "<", time - KEEP_SECONDS)
        .execute();
    },
  };
}
