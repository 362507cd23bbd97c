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

/** The UTC day of a time in milliseconds, such as `2030-01-31`. */
export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** Counts by name and day. */
export type DailyUse = {
  get(name: string, day: string): Promise<{ used: number; refused: number }>;
  add(name: string, day: string, amount: number): Promise<void>;
  /** Adds `amount` unless that would pass `limit`, and says whether it did. */
  addWithin(name: string, day: string, amount: number, limit: number): Promise<boolean>;
  markRefused(name: string, day: string, amount: number): Promise<void>;
  /** The names with this prefix whose last amount was refused. */
  refusedUnder(prefix: string, day: string): Promise<string[]>;
  /** Forgets the days before `day` of the names with this prefix. */
  prune(prefix: string, day: string): Promise<void>;
};

export async function openDailyUse(database: Database): Promise<DailyUse> {
  const store = await migrate<Tables>(database, "caps", migrations, { daily_use: "kept" });
  const rowsOn = (day: string) => store.selectFrom("daily_use").selectAll().where("day", "=", day);
  const update = (name: string, day: string) =>
    store.updateTable("daily_use").where("name", "=", name).where("day", "=", day);

  async function add(name: string, day: string, amount: number): Promise<void> {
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
    add,
    async get(name, day) {
      const row = await rowsOn(day).where("name", "=", name).executeTakeFirst();
      return { used: Number(row?.used ?? 0), refused: Number(row?.refused ?? 0) };
    },
    async addWithin(name, day, amount, limit) {
      await add(name, day, 0);
      // One statement both checks and counts, so two takers cannot both have the last of it.
      const { numUpdatedRows } = await update(name, day)
        .set((row) => ({ used: row("used", "+", amount), refused: 0 }))
        .where("used", "<=", Math.min(limit, Number.MAX_SAFE_INTEGER) - amount)
        .executeTakeFirst();
      return numUpdatedRows > 0n;
    },
    async markRefused(name, day, amount) {
      await add(name, day, 0);
      await update(name, day).set({ refused: amount }).execute();
    },
    async refusedUnder(prefix, day) {
      const rows = await rowsOn(day).where("name", "like", `${prefix}%`).where("refused", ">", 0).execute();
      return rows.map(({ name }) => name);
    },
    async prune(prefix, day) {
      await store
        .deleteFrom("daily_use")
        .where("name", "like", `${prefix}%`)
        .where("day", "<", day)
        .execute();
    },
  };
}

export async function openDailyCap(
  database: Database,
  options: { name: string; limit?: number | undefined; now?: () => number },
): Promise<DailyCap> {
  const { name, limit = Number.POSITIVE_INFINITY, now = Date.now } = options;
  const use = await openDailyUse(database);
  return {
    limit,
    add: (amount, day = dayOf(now())) => use.add(name, day, amount),
    async today() {
      const day = dayOf(now());
      const { used, refused } = await use.get(name, day);
      return { day, used, isReached: used + Math.max(refused, 1) > limit };
    },
    async take(amount) {
      const day = dayOf(now());
      if (await use.addWithin(name, day, amount, limit)) return day;
      await use.markRefused(name, day, amount);
      return undefined;
    },
  };
}
