// node follow-events.ts FILE [--follow]
// Keeps a SQLite table of every event. Stop it at any moment, and the next run goes on from there.
import { DatabaseSync } from "node:sqlite";
import { parseArgs } from "node:util";
import { followEvents } from "@quorate/sdk";
import { stringify } from "viem";
import { connection } from "./local.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { follow: { type: "boolean", default: false } },
});
const database = new DatabaseSync(positionals[0] ?? "events.db");
database.exec(`
  CREATE TABLE IF NOT EXISTS events (
    block INTEGER, position INTEGER, name TEXT, args TEXT, PRIMARY KEY (block, position));
  CREATE TABLE IF NOT EXISTS feed (id INTEGER PRIMARY KEY CHECK (id = 1), cursor TEXT)`);
const insert = database.prepare("INSERT INTO events VALUES (?, ?, ?, ?)");
const deleteAfter = database.prepare("DELETE FROM events WHERE block > ?");
const saveCursor = database.prepare("REPLACE INTO feed VALUES (1, ?)");

for await (const item of followEvents(connection, {
  cursor: database.prepare("SELECT cursor FROM feed").get()?.cursor?.toString(),
  follow: values.follow,
  onWait: ({ message }) => console.error(message),
})) {
  // An item and its cursor are stored together or not at all. That is what makes it exactly once.
  database.exec("BEGIN");
  if (item.type === "event") insert.run(item.blockNumber, item.logIndex, item.name, stringify(item.args));
  if (item.type === "rollback") deleteAfter.run(item.blockNumber);
  saveCursor.run(item.cursor);
  database.exec("COMMIT");
  if (item.type !== "checkpoint")
    console.log(item.blockNumber, item.type === "event" ? item.name : "rollback");
}
