import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { groupCommits, openDatabase } from "../src/index.ts";

async function start() {
  const database = openDatabase(":memory:");
  onTestFinished(() => database.destroy());
  await sql`create table numbers (n integer primary key)`.execute(database);
  const transactions = new Set();
  const commit = groupCommits(database, async (transaction, numbers) => {
    transactions.add(transaction);
    for (const n of numbers) await sql`insert into numbers values (${n})`.execute(transaction);
  });
  const read = async () => (await sql`select n from numbers`.execute(database)).rows.map(({ n }) => n);
  return { commit, transactions, read };
}

test("changes that are made together share a transaction", async () => {
  const { commit, transactions, read } = await start();
  await Promise.all([[1], [2], [3]].map(commit));
  expect([transactions.size, await read()]).toEqual([1, [1, 2, 3]]);
});

test("a change that fails leaves nothing behind, and takes no other with it", async () => {
  const { commit, read } = await start();
  const results = await Promise.allSettled([[1], [2, 2], [3]].map(commit));
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(await read()).toEqual([1, 3]);
});
