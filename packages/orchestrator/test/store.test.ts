import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { eraseGrants, heldGrants, onErase, openDatabase } from "@quorate/host";
import { filesHolding } from "@quorate/host/testing";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { openStore } from "../src/store.ts";
import { alice, chair, threadOf } from "./thread.ts";

test("a conversation from a store with no partitions opens whole, and loses only a revoked grant's text", async () => {
  const thread = threadOf([chair]);
  for (const [grantId, text] of [
    [1, "MARKER"],
    [2, "Stays."],
  ]) {
    thread.say(alice, "And?");
    thread.step();
    thread.answer(chair, text, { grants: [grantId] });
  }
  const folder = mkdtempSync(join(tmpdir(), "quorate-"));
  const database = openDatabase(join(folder, "slack.db"));
  onTestFinished(() => database.destroy().then(() => rmSync(folder, { recursive: true })));
  for (const statement of [
    sql`create table schema_versions as select 'orchestrator' as owner, 1 as version`,
    sql`create unique index owners on schema_versions (owner)`,
    sql`create table team_conversations (id text primary key, active integer not null, body text not null)`,
    sql`create table team_grants (grant_id integer, conversation text, held integer, primary key (grant_id, conversation))`,
    sql`insert into team_conversations values ('C1/1', 1, ${JSON.stringify(thread.state)})`,
    sql`insert into team_grants values (1, 'C1/1', 1), (2, 'C1/1', 1)`,
  ]) {
    await statement.execute(database);
  }

  const store = await openStore(database);
  expect(await store.read("C1/1")).toEqual(thread.state);
  onErase(database, "conversations", store.erase);
  await eraseGrants(database, [1]);
  expect([await filesHolding(database, "MARKER"), await heldGrants(database)]).toEqual([[], [2]]);
  expect((await store.read("C1/1")).messages.map(({ text }) => text)).toEqual(["And?", "", "And?", "Stays."]);
});
