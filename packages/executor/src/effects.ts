// A run that may have acted on the world happens once. Otherwise a crash, or a leader who issues another job,
// would submit the same form twice.
import { type Database, type Migration, migrate } from "@quorate/host";
import type { Hash } from "viem";
import { FinalError } from "./lobes/lobe.ts";

export type Effects = {
  /** Notes durably that a run is about to act, or throws if one has. It forgets requests long expired at `time`. */
  begin(request: { requestId: Hash; deadline: number; time: number }): Promise<void>;
  hasBegun(requestId: Hash): Promise<boolean>;
};

type Tables = { effects: { request_id: Hash; deadline: number } };

const migrations: Migration[] = [
  (database) =>
    database.schema
      .createTable("effects")
      .addColumn("request_id", "text", (column) => column.primaryKey())
      .addColumn("deadline", "bigint", (column) => column.notNull())
      .execute(),
];

/** Longer than any reorg that could bring an expired request back. */
const KEEP_SECONDS = 86_400;

/** Why a request is not tried again. `cause` is a sentence on how its run ended, where that is known. */
export function notRepeated(cause = ""): FinalError {
  return new FinalError(
    `The request's browser session may have had effects, so it is not repeated. Check the site before you ask again. ${cause}`.trim(),
  );
}

export async function openEffects(database: Database): Promise<Effects> {
  const store = await migrate<Tables>(database, "effects", migrations, { effects: "kept" });

  return {
    async hasBegun(requestId) {
      const query = store.selectFrom("effects").select("deadline").where("request_id", "=", requestId);
      return (await query.executeTakeFirst()) !== undefined;
    },
    async begin({ requestId, deadline, time }) {
      await store
        .deleteFrom("effects")
        .where("deadline", "<", time - KEEP_SECONDS)
        .execute();
      const added = await store
        .insertInto("effects")
        .values({ request_id: requestId, deadline })
        .onConflict((conflict) => conflict.doNothing())
        .returning("request_id")
        .executeTakeFirst();
      if (!added) throw notRepeated();
    },
  };
}
