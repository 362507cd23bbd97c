import { setTimeout as sleep } from "node:timers/promises";
import { describeError, lazy, QuorateError } from "@quorate/protocol";
import { type Dialect, PostgresDialect } from "kysely";
import type { Pool, PoolClient } from "pg";
import { createLocks } from "./concurrency.ts";

/** A store that several processes share. */
export type Postgres = {
  dialect: Dialect;
  pool(): Promise<Pool>;
  /** Runs `task` while no other process holds `key`. A process that dies releases it at once. */
  exclusively<Result>(key: string, task: () => Promise<Result>): Promise<Result>;
};

const INT8 = 20;
const LOCK_RETRY_MS = 10;

export function isPostgresUrl(location: string): boolean {
  return /^postgres(ql)?:\/\//i.test(location);
}

export function connectPostgres(url: string): Postgres {
  let locking: Promise<PoolClient> | undefined;

  async function open(): Promise<Pool> {
    const { Pool, types } = await import("pg");
    const pool = new Pool({
      connectionString: url,
      connectionTimeoutMillis: 30_000,
      // Every bigint column holds a count, an ID or a time, all far below 2^53.
      types: {
        getTypeParser: (id: number, format?: "text" | "binary") =>
          id === INT8 ? Number : types.getTypeParser(id, format),
      },
    });
    // An idle connection that the server ends is replaced at the next query, which reports any lasting fault.
    pool.on("error", () => {});
    pool.on("connect", (client) => client.on("error", () => {}));
    await pool.query("select 1").catch(async (cause) => {
      await pool.end();
      const reason = describeError(cause) || (cause as NodeJS.ErrnoException).code;
      throw new QuorateError(
        "unavailable",
        `PostgreSQL cannot be used (${reason}). Check the server and the store's URL.`,
      );
    });
    return pool;
  }

  const pool = lazy(open);

  async function releaseLocker(): Promise<void> {
    const held = locking;
    locking = undefined;
    (await held?.catch(() => undefined))?.release(true);
  }

  // One connection holds all of this process's locks, and only tries for them, so that waiters cannot use up
  // the pool while a holder needs it.
  function locker(): Promise<PoolClient> {
    locking ??= pool()
      .then((it) => it.connect())
      .then((client) => client.once("error", releaseLocker));
    locking.catch(() => (locking = undefined));
    return locking;
  }
  const inTurn = createLocks<"query">();

  return {
    pool,
    dialect: new PostgresDialect({
      async pool() {
        const opened = await pool();
        return {
          connect: () => opened.connect(),
          end: () => releaseLocker().then(() => opened.end()),
        } as Pool;
      },
    }),
    async exclusively(key, task) {
      const client = await locker();
      const call = async (name: string): Promise<boolean> => {
        const text = `select ${name}(hashtextextended($1, 0)) as done`;
        return (await inTurn("query", () => client.query(text, [key]))).rows[0].done;
      };
      while (!(await call("pg_try_advisory_lock"))) await sleep(LOCK_RETRY_MS);
      try {
        return await task();
      } finally {
        // A closed connection has already released its locks.
        await call("pg_advisory_unlock").catch(() => {});
      }
    },
  };
}
