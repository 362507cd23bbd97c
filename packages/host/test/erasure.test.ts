import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { createCache, keepOnErasure } from "@quorate/protocol";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import * as host from "../src/index.ts";
import { createTestDatabase, filesHolding } from "../src/testing.ts";

const server = process.env.QUORATE_TEST_POSTGRES;
const create = (name) => (database) =>
  sql`create table ${sql.table(name)} (text text primary key)`.execute(database);
const textsIn = async (store, name) =>
  (await store.selectFrom(name).selectAll().execute()).map(({ text }) => text);

function newFile() {
  const folder = mkdtempSync(join(tmpdir(), "quorate-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "node.db");
}

async function open(location, migrations = [], retention = {}) {
  const database = host.openDatabase(location);
  onTestFinished(() => database.destroy());
  return host.migrate(database, "test", migrations, retention);
}

describe.each([["SQLite", newFile], ...(server ? [["PostgreSQL", () => createTestDatabase(server)]] : [])])(
  "erasure on %s",
  (_, newStore) => {
    test("empties a table that says nothing, in any later process too, and no other table", async () => {
      const location = await newStore();
      const migrations = [create("silent"), create("declared")];
      const first = await open(location, migrations, { declared: "kept" });
      await create("operators")(first);
      await first.insertInto("silent").values({ text: "MARKER" }).execute();
      for (const name of ["declared", "operators"])
        await first.insertInto(name).values({ text: "stays" }).execute();

      const store = await open(location, migrations, { declared: "kept" });
      expect(await filesHolding(store, "MARKER")).not.toEqual([]);
      await host.eraseGrants(store, [1]);
      expect(await filesHolding(store, "MARKER")).toEqual([]);
      expect([await textsIn(store, "declared"), await textsIn(store, "operators")]).toEqual([
        ["stays"],
        ["stays"],
      ]);
    });

    test("leaves no byte of a grant's texts, deleted or not, and keeps every other", async () => {
      const store = await open(await newStore());
      const sets = [[1], [1, 2], [2], undefined];
      const texts = Array.from({ length: 800 }, (_, index) => {
        const grants = sets[index % sets.length];
        return {
          grants,
          text: `${grants?.includes(1) ? "MARKER" : "other"} ${index} `.repeat(1 + (index % 300)),
        };
      });
      const values = await host.storeTexts(store, texts);
      await host.deleteTexts(
        store,
        values.filter((_, index) => index % 8 === 0),
      );
      expect((await host.heldGrants(store)).sort()).toEqual([1, 2]);
      expect(await filesHolding(store, "MARKER")).not.toEqual([]);

      await host.eraseGrants(store, [1]);
      expect(await filesHolding(store, "MARKER")).toEqual([]);
      expect(await host.loadTexts(store, values)).toEqual(
        texts.map(({ text }) => (text.startsWith("other") ? text : undefined)),
      );
      expect(await host.heldGrants(store)).toEqual([2]);
    });

    test("leaves no stale copy in a rewritten table, whose pages have been split", async () => {
      const store = await open(await newStore(), [create("ballots")], { ballots: "rewritten" });
      const rows = Array.from({ length: 3_000 }, (_, index) => ({
        text: `${(index * 7_919) % 3_001} ${index % 3 ? "other" : "MARKER"} ${"x".repeat(index % 97)}`,
      }));
      await store.insertInto("ballots").values(rows).execute();
      host.onErase(store, "test", () =>
        store.deleteFrom("ballots").where("text", "like", "%MARKER%").execute(),
      );
      await host.eraseGrants(store, [1]);
      expect(await filesHolding(store, "MARKER")).toEqual([]);
      expect(await textsIn(store, "ballots")).toHaveLength(2_000);
    });

    test("holds up no writer, and still holds the grant of what was written meanwhile", async () => {
      const store = await open(await newStore());
      await host.storeText(store, "early", [1]);
      const late = [];
      host.onErase(store, "test", async () => {
        if (late.length === 0)
          await host.holding(store, [1], async () => late.push(await host.storeText(store, "MARKER", [1])));
      });
      await host.eraseGrants(store, [1]);
      expect([await host.loadTexts(store, late), await host.heldGrants(store)]).toEqual([["MARKER"], [1]]);
      await host.eraseGrants(store, [1]);
      expect([await filesHolding(store, "MARKER"), await host.heldGrants(store)]).toEqual([[], []]);
    });

    test("that fails part way is taken up again after a restart", async () => {
      const location = await newStore();
      const first = await open(location);
      await host.storeText(first, "MARKER", [1]);
      host.onErase(first, "test", () => Promise.reject(new Error("The disk is full.")));
      await expect(host.eraseGrants(first, [1])).rejects.toThrow("full");

      const store = await open(location);
      await host.eraseGrants(store, await host.heldGrants(store));
      expect(await filesHolding(store, "MARKER")).toEqual([]);
    });
  },
);

test("erasure empties a cache that says nothing, and not one that is kept", async () => {
  const [silent, kept] = [createCache(10).set("a", "text"), keepOnErasure(createCache(10)).set("a", 1)];
  await host.eraseGrants(await open(":memory:"), [1]);
  expect([silent.get("a"), kept.get("a")]).toEqual([undefined, 1]);
});

test("a grant stays held while another process keeps SQLite's log from being cleared", async () => {
  const path = newFile();
  const store = await open(path);
  await host.storeText(store, "MARKER", [1]);
  const reader = new DatabaseSync(path);
  onTestFinished(() => reader.close());
  reader.exec("begin; select * from grant_partitions");
  await expect(host.eraseGrants(store, [1])).rejects.toThrow(/Another process is reading/);
  reader.exec("commit");
  await host.eraseGrants(store, await host.heldGrants(store));
  expect(await filesHolding(store, "MARKER")).toEqual([]);
});

test.skipIf(!server)("clearing shared work leaves none of it in PostgreSQL's files", async () => {
  const database = await open(await createTestDatabase(server));
  const stop = new AbortController();
  const shared = await host.shareWork({
    database,
    name: "test",
    input: z.string(),
    output: z.string(),
    work: async (text) => text,
    keepMs: () => 0,
    log: host.createLogger("silent"),
    signal: stop.signal,
  });
  await shared.run("MARKER");
  expect(await filesHolding(database, "MARKER")).not.toEqual([]);
  await shared.clear();
  expect(await filesHolding(database, "MARKER")).toEqual([]);
  stop.abort();
  await shared.close();
});
