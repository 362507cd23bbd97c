// Shares work among the processes of one PostgreSQL store. All of them are offered the same work and ask for
// its result, and whichever fetches it from pg-boss first does it. If that one dies, a waiter takes over.
import { describeError, hashJson, parse, QuorateError, sleep, stringify } from "@quorate/protocol";
import type { Job, PgBoss } from "pg-boss";
import type { z } from "zod";
import { createBackground } from "./concurrency.ts";
import { type Database, postgresOf } from "./database.ts";
import { rewriteTables } from "./erasure/files.ts";
import type { Logger } from "./logger.ts";

export type SharedWork<Input, Output> = {
  /** The result of `work(input)` in one of the processes. */
  run(input: Input): Promise<Output>;
  /** Deletes every input and result, from the files too. Whoever still waits asks again. */
  clear(): Promise<void>;
  /** Call it after the signal has aborted, and before the store closes. */
  close(): Promise<void>;
};

export type WorkOptions<Input, Output> = {
  database: Database;
  /** Processes that give the same name share the work. */
  name: string;
  input: z.ZodType<Input>;
  output: z.ZodType<Output>;
  work(input: Input): Promise<Output>;
  /** How long a result also serves those who ask after it was made. */
  keepMs(output: Output): number;
  log: Logger;
  signal: AbortSignal;
};

/** The least that pg-boss allows. A worker that is silent for this long is presumed dead. */
const HEARTBEAT_SECONDS = 10;
const FIRST_POLL_MS = 10;
const LONGEST_POLL_MS = 250;

/** On SQLite there is one process, and it does all the work itself. */
export async function shareWork<Input, Output>(
  options: WorkOptions<Input, Output>,
): Promise<SharedWork<Input, Output>> {
  const { database, name, work, keepMs, log, signal } = options;
  const boss = await startBoss(database, name, log);
  if (!boss) return { run: work, clear: async () => {}, close: async () => {} };
  const background = createBackground(log);
  // As text, since jsonb cannot hold every string that JSON can.
  const unpack = <Value>(schema: z.ZodType<Value>, packed: unknown): Value =>
    parse(schema, JSON.parse((packed as { json: string }).json), "queued work");

  const perform = async (job: Job<unknown>): Promise<void> => {
    const beat = setInterval(() => boss.touch(name, job.id).catch(() => {}), (1_000 * HEARTBEAT_SECONDS) / 4);
    try {
      const output = await work(unpack(options.input, job.data));
      // What was cut short by a shutdown is no result. It goes back for another process.
      signal.throwIfAborted();
      await boss.complete(name, job.id, { json: stringify(output), at: Date.now() });
    } catch (error) {
      await boss.fail(name, job.id);
      if (!signal.aborted) throw error;
    } finally {
      clearInterval(beat);
    }
  };

  return {
    async run(input) {
      const id = uuidOf(hashJson("work", input));
      for (let waitMs = 0; !signal.aborted; waitMs = Math.min(2 * waitMs || FIRST_POLL_MS, LONGEST_POLL_MS)) {
        await sleep(waitMs, signal);
        const [job] = await boss.findJobs(name, { id });
        if (job?.state === "active") continue;
        if (job?.state === "completed") {
          const output = unpack(options.output, job.output);
          if (waitMs > 0 || Date.now() < (job.output as { at: number }).at + keepMs(output)) return output;
        }
        if (job?.state === "completed" || job?.state === "failed") await boss.deleteJob(name, id);
        if (job?.state === "failed")
          throw new QuorateError(
            "internal",
            `A job in the work queue "${name}" failed in every process that tried it. See their logs.`,
          );
        await boss.send(name, { json: stringify(input) }, { id });
        for (const fetched of await boss.fetch(name))
          background.start("running a job from the work queue", () => perform(fetched));
      }
      throw signal.reason;
    },
    async clear() {
      await boss.deleteAllJobs(name);
      await rewriteTables(database, ["pgboss.job"]);
    },
    async close() {
      await background.settled();
      await boss.stop({ graceful: false });
    },
  };
}

function uuidOf(hash: string): string {
  return hash.slice(2, 34).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

async function startBoss(database: Database, name: string, log: Logger): Promise<PgBoss | undefined> {
  const postgres = postgresOf(database);
  if (!postgres) return undefined;
  const [{ PgBoss }, pool] = await Promise.all([import("pg-boss"), postgres.pool()]);
  const boss = new PgBoss({
    db: { executeSql: (text, values) => pool.query(text, values) },
    schedule: false,
    registerInstance: false,
    superviseIntervalSeconds: 2,
    monitorIntervalSeconds: 2,
    maintenanceIntervalSeconds: 600,
  });
  boss.on("error", (error) => log.warn({ reason: describeError(error) }, "the work queue failed"));
  // One lock for all queues: the first to start makes the schema that they share.
  await postgres.exclusively("queues", async () => {
    await boss.start();
    await boss.createQueue(name, {
      heartbeatSeconds: HEARTBEAT_SECONDS,
      retryLimit: 5,
      retentionSeconds: 3_600,
      deleteAfterSeconds: 3_600,
    });
  });
  return boss;
}
