import { type Database, type Migration, migrate } from "./database.ts";

/** A limit on what is used in one UTC day. The count is in the store, so processes that share one share it. */
export type DailyCap = {
  /** Infinite if the operator set none. Use is counted all the same. */
  limit: number;
  today(): Promise<{ day: string; used: number; isReached: boolean }>;
  /** Counts `amount` if it fits in what is left, and gives the day that it was counted in. */
  take(amount: number): Promise<string | undefined>;
  /** Corrects a day's count by what was really used, whether or not that fits. */
  add(amount: number, day?: string): Promise<void>;
};

/** `refused` is the size of the last amount that did not fit. */
type Tables = { daily_use: { name: string; day: string; used: number; refused: number } };

const migrations: Migration[] = [
  async (database) => {
    await database.schema
      .createTable("daily_use")
      .addColumn("name", "text", (column) => column.notNull())
      .addColumn("day", "text", (column) => column.notNull())
      .addColumn("used", "bigint", (column) => column.notNull())
      .addColumn("refused", "bigint", (column) => column.notNull())
      .addPrimaryKeyConstraint("daily_use_key", ["name", "day"])
      .execute();
  },
];

export async function openDailyCap(
  database: Database,
  options: { name: string; limit?: number | undefined; now?: () => number },
): Promise<DailyCap> {
  const { name, limit = Number.POSITIVE_INFINITY, now = Date.now } = options;
  const store = await migrate<Tables>(database, "caps", migrations);
  const dayNow = (): string => new Date(now()).toISOString().slice(0, 10);
  const update = (day: string) =>
    store.updateTable("daily_use").where("name", "=", name).where("day", "=", day);

  async function add(amount: number, day = dayNow()): Promise<void> {
    await store
      .insertInto("daily_use")
      .values({ name, day, used: amount, refused: 0 })
      .onConflict((conflict) =>
        conflict
          .columns(["name", "day"])
          .doUpdateSet((row) => ({ used: row("daily_use.used", "+", amount) })),
      )
      .execute();
  }

  return {
    limit,
    add,
    async today() {
      const day = dayNow();
      const rows = store.selectFrom("daily_use").selectAll().where("name", "=", name).where("day", "=", day);
      const row = await rows.executeTakeFirst();
      const used = Number(row?.used ?? 0);
      return { day, used, isReached: used + Math.max(Number(row?.refused ?? 0), 1) > limit };
    },
    async take(amount) {
      const day = dayNow();
      await add(0, day);
      // One statement both checks and counts, so two takers cannot both have the last of it.
      const { numUpdatedRows } = await update(day)
        .set((row) => ({ used: row("used", "+", amount), refused: 0 }))
        .where("used", "<=", Math.min(limit, Number.MAX_SAFE_INTEGER) - amount)
        .executeTakeFirst();
      if (numUpdatedRows > 0n) return day;
      await update(day).set({ refused: amount }).execute();
      return undefined;
    },
  };
}
