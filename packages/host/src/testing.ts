import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { type Database, openDatabase } from "./database.ts";

/** The URL of a new, empty database on the PostgreSQL server at `serverUrl`. The server is a throwaway. */
export async function createTestDatabase(serverUrl: string): Promise<string> {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const server = openDatabase(serverUrl);
  await sql`create database ${sql.id(name)}`.execute(server).finally(() => server.destroy());
  return Object.assign(new URL(serverUrl), { pathname: `/${name}` }).href;
}

/** An empty store: on that server if one is given, and otherwise SQLite in memory. */
export async function openTestDatabase(serverUrl: string | undefined): Promise<Database> {
  return openDatabase(serverUrl ? await createTestDatabase(serverUrl) : ":memory:");
}
