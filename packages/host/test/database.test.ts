import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { migrate, openDatabase } from "../src/index.ts";

const create = (name) => (database) => database.schema.createTable(name).addColumn("id", "integer").execute();
const tablesOf = async (database) => (await database.introspection.getTables()).map(({ name }) => name);

test("a store is its owner's alone, and a later version adds to it without losing rows", async () => {
  const folder = mkdtempSync(join(tmpdir(), "quorate-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "node.db");
  const first = await migrate(openDatabase(path), "test", [create("a")]);
  await first.insertInto("a").values({ id: 7 }).execute();
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  await first.destroy();

  const second = await migrate(openDatabase(path), "test", [create("a"), create("b")]);
  expect(await second.selectFrom("a").selectAll().execute()).toEqual([{ id: 7 }]);
  expect(await tablesOf(second)).toContain("b");
  await second.destroy();
});

test("a migration that fails leaves nothing behind", async () => {
  const database = openDatabase(":memory:");
  await expect(migrate(database, "test", [create("a"), create("a")])).rejects.toThrow(/already exists/);
  expect(await tablesOf(database)).toEqual(["schema_versions"]);
});

test("a store from a later version is refused", async () => {
  const database = await migrate(openDatabase(":memory:"), "test", [create("a"), create("b")]);
  await expect(migrate(database, "test", [create("a")])).rejects.toMatchObject({
    code: "unsupported_version",
  });
});

test("a full store says so and names its file, in a transaction too, and works again once there is room", async () => {
  const folder = mkdtempSync(join(tmpdir(), "quorate-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const store = await migrate(openDatabase(join(folder, "node.db")), "test", [create("a")]);
  const write = (into) =>
    into
      .insertInto("a")
      .values({ id: "x".repeat(100_000) })
      .execute();
  const full = { code: "unavailable", message: expect.stringMatching(/^The store node.db .* is full/) };
  await sql`pragma max_page_count = 8`.execute(store);
  await expect(write(store)).rejects.toMatchObject(full);
  await expect(store.transaction().execute(write)).rejects.toMatchObject(full);
  await sql`pragma max_page_count = 1000`.execute(store);
  await store.transaction().execute(write);
  await store.destroy();
});
