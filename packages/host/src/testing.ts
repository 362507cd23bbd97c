import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { type Database, openDatabase, postgresOf } from "./database.ts";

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

/** The files of a store whose bytes hold `text`. PostgreSQL's own log is left out. */
export async function filesHolding(database: Database, text: string): Promise<string[]> {
  if (!postgresOf(database)) {
    const [main] = (await sql<{ file: string }>`select file from pragma_database_list`.execute(database))
      .rows;
    const files = [main?.file ?? "", `${main?.file}-wal`];
    // Another process reads them, since closing a file here would release SQLite's locks on it.
    const { stdout } = spawnSync("grep", ["-lsF", "-e", text, ...files], { encoding: "utf8" });
    return stdout.split("\n").filter(Boolean);
  }
  await sql`checkpoint`.execute(database);
  const { rows } = await sql<{ path: string }>`
    select path from (
      select 'base/' || oid || '/' || pg_ls_dir('base/' || oid) as path
      from pg_database where datname = current_database()
    ) files where position(convert_to(${text}, 'UTF8') in pg_read_binary_file(path, 0, 1000000000, true)) > 0`.execute(
    database,
  );
  return rows.map(({ path }) => path);
}
