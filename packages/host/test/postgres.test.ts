import { spawn } from "node:child_process";
import { once } from "node:events";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { createLogger, createStoreLocks, migrate, openDatabase, scrub, shareWork } from "../src/index.ts";
import { createTestDatabase } from "../src/testing.ts";

const server = process.env.QUORATE_TEST_POSTGRES;

function connect(url) {
  const database = openDatabase(url);
  onTestFinished(() => database.destroy());
  return database;
}

async function startWorker(url, work, keepMs = 60_000, name = "test") {
  const stop = new AbortController();
  const shared = await shareWork({
    database: connect(url),
    name,
    input: z.string(),
    output: z.string(),
    work,
    keepMs: () => keepMs,
    log: createLogger("silent"),
    signal: stop.signal,
  });
  onTestFinished(() => {
    stop.abort();
    return shared.close();
  });
  return shared;
}

test("a server that cannot be reached is one line, without the URL's password", async () => {
  const database = openDatabase("postgres://user:SECRET@localhost/none?host=/nonexistent");
  const error = await migrate(database, "test", []).catch((it) => it);
  expect([error.code, error.message]).toEqual(["unavailable", expect.not.stringContaining("SECRET")]);
});

describe.skipIf(!server)("processes that share PostgreSQL (skipped without QUORATE_TEST_POSTGRES)", () => {
  test("migrate it once, when they start together", async () => {
    const url = await createTestDatabase(server);
    const step = vi.fn((database) => database.schema.createTable("a").addColumn("id", "bigint").execute());
    const [store] = await Promise.all([0, 1, 2].map(() => migrate(connect(url), "test", [step])));
    expect(step).toHaveBeenCalledOnce();
    await store
      .insertInto("a")
      .values({ id: 2 ** 40 })
      .execute();
    expect(await store.selectFrom("a").selectAll().execute()).toEqual([{ id: 2 ** 40 }]);
  });

  test("take turns under a lock", async () => {
    const url = await createTestDatabase(server);
    let total = 0;
    const add = async (database) => {
      const seen = total;
      await sql`select 1`.execute(database);
      total = seen + 1;
    };
    const databases = [connect(url), connect(url)];
    await Promise.all(
      databases.flatMap((database) => {
        const locked = createStoreLocks(database, "test");
        return [0, 1, 2, 3, 4].map(() => locked(1, () => add(database)));
      }),
    );
    expect(total).toBe(10);
  });

  test("leave what was deleted in no table, index or statistic", async () => {
    const database = connect(await createTestDatabase(server));
    await sql`create table notes (text text primary key); insert into notes values ('MARKER-1'), ('MARKER-2'), ('kept'); analyze notes`.execute(
      database,
    );
    const traces = async () => {
      await sql`checkpoint`.execute(database);
      const { rows } = await sql`select relname from pg_class
        where relname in ('notes', 'notes_pkey', 'pg_statistic')
        and position('MARKER'::bytea in pg_read_binary_file(pg_relation_filepath(oid))) > 0`.execute(
        database,
      );
      return rows.length;
    };
    await sql`delete from notes where text like 'MARKER%'`.execute(database);
    expect(await traces()).toBe(3);
    await scrub(database);
    expect(await traces()).toBe(0);
  });

  test("start different queues together on an empty store", async () => {
    const url = await createTestDatabase(server);
    const workers = await Promise.all([..."abcd"].map((name) => startWorker(url, async () => name, 0, name)));
    expect(await Promise.all(workers.map(({ run }) => run("")))).toEqual([..."abcd"]);
  });

  test("do each piece of work once, and all get its result", async () => {
    const url = await createTestDatabase(server);
    const work = vi.fn(async (input) => `${input} done\0`);
    const workers = [await startWorker(url, work), await startWorker(url, work)];
    const inputs = [..."abcdef"];
    const results = await Promise.all(workers.map(({ run }) => Promise.all(inputs.map(run))));
    expect(results).toEqual(workers.map(() => inputs.map((input) => `${input} done\0`)));
    expect(await workers[0].run("a")).toBe("a done\0");
    expect(work.mock.calls.flat().sort()).toEqual(inputs);
  });

  test("do it again for a later caller once its result is not kept", async () => {
    let runs = 0;
    const { run } = await startWorker(await createTestDatabase(server), async () => `run ${++runs}`, 0);
    expect([await run("a"), await run("a")]).toEqual(["run 1", "run 2"]);
  });

  test("take over what a killed process had begun, and not what it had finished", async () => {
    const url = await createTestDatabase(server);
    const script = `
      import { z } from "zod";
      import { createLogger, openDatabase, shareWork } from "./src/index.ts";
      const { run } = await shareWork({
        database: openDatabase(process.argv[1]), name: "test", input: z.string(), output: z.string(),
        work: (input) => (input === "finished" ? "by the first" : new Promise(() => console.log("begun"))),
        keepMs: () => 60_000, log: createLogger("silent"), signal: new AbortController().signal,
      });
      await run("finished");
      await run("begun");`;
    const options = { cwd: new URL("..", import.meta.url), stdio: ["ignore", "pipe", "inherit"] };
    const first = spawn(
      process.execPath,
      ["--no-warnings", "--input-type=module", "-e", script, url],
      options,
    );
    onTestFinished(() => void first.kill("SIGKILL"));
    await once(first.stdout, "data");

    const { run } = await startWorker(url, async () => "by the second");
    const results = Promise.all([run("finished"), run("begun")]);
    first.kill("SIGKILL");
    expect(await results).toEqual(["by the first", "by the second"]);
  });
});
