import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { eraseGrants, heldGrants, loadTexts, openDatabase } from "@quorate/host";
import { createTestDatabase, filesHolding } from "@quorate/host/testing";
import { sql } from "kysely";
import { expect, inject, onTestFinished, test } from "vitest";
import { openReplica, openSearch } from "../src/index.ts";
import { useHistories } from "./history.ts";

const { chain, newHistory } = await useHistories();
const MARKER = "zqmarkerzq";

/** A history on disk, whose first interaction rests on grant 1, its second on grant 2 and its third on none. */
async function givenHistory() {
  const folder = mkdtempSync(join(tmpdir(), "quorate-"));
  const server = inject("server");
  const database = openDatabase(server ? await createTestDatabase(server) : join(folder, "node.db"));
  onTestFinished(() => database.destroy().then(() => rmSync(folder, { recursive: true })));
  const history = await newHistory(database);
  await history.say(`The vault is called ${MARKER}.`, { session: "a", asked: { grants: [1] } });
  await history.say("The vault is in Zurich.", { session: "b", asked: { grants: [2] } });
  await history.say("The vault opens at nine.");
  await history.sync();

  async function found(replica, text, revoked = []) {
    const place = {
      ...history.placeOf({ session: "new", basis: 3 }),
      isHidden: (id) => revoked.includes(id),
    };
    const recalled = await replica.recall(place, { text, agentName: "agent", recent: [] });
    return [...new Set(recalled.map(({ item }) => item.seq))].sort();
  }
  expect(await found(history.replica, "vault")).toEqual([1, 2, 3]);
  return { ...history, found };
}

async function expectErasure({ database, agentId, found }, replica) {
  expect(await found(replica, MARKER)).toEqual([1]);
  expect(await filesHolding(database, MARKER)).not.toEqual([]);
  await eraseGrants(database, [1]);
  expect([await filesHolding(database, MARKER), await heldGrants(database)]).toEqual([[], [2]]);
  expect((await replica.at(agentId, 1)).record.parts).toEqual([null, null]);
  expect(await found(replica, "vault", [1])).toEqual([2, 3]);
}

test("a revoked grant's text and terms leave the files, and the rest is still found", async () => {
  const history = await givenHistory();
  await expectErasure(history, history.replica);
});

test("so they do from a store that held them in its common tables", async () => {
  const history = await givenHistory();
  const { database, agentId } = history;
  for (const { seq, part, body } of await database.selectFrom("parts").selectAll().execute()) {
    const [text] = await loadTexts(database, [body]);
    await database
      .updateTable("parts")
      .set({ body: text })
      .where((where) => where.and({ seq, part }))
      .execute();
  }
  await sql`insert into search_postings values (${agentId}, ${MARKER}, 0, 1, ',1,0,0,1,1,3,0,1')`.execute(
    database,
  );
  for (const { id } of await database.deleteFrom("grant_partitions").returning("id").execute()) {
    await database.schema.dropTable(`granted_${id}`).execute();
  }
  for (const statement of [
    "create table held_grants as select distinct grant_id from part_grants",
    "drop index records_by_asker",
    "alter table records drop column asker_scope",
    "update schema_versions set version = 2 where owner in ('memory', 'search')",
  ]) {
    await sql.raw(statement).execute(database);
  }

  const search = await openSearch({ database });
  await expectErasure(history, await openReplica({ connection: chain.connection, database, search }));
});
