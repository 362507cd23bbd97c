import { closeSync, mkdirSync, openSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { dirname } from "node:path";
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { shareNextRun } from "@quorate/protocol";
import { type Dialect, type Driver, type SqliteDatabase, SqliteDialect, SqliteDriver } from "kysely";

const CACHED_STATEMENTS = 500;

/**
 * A SQLite store that only its owner can read. A write resolves once it would survive a power cut, as with
 * `synchronous = full`. But the log is flushed off the main thread, and writes made together share a flush.
 */
export function sqliteDialect(path: string): Dialect {
  const isFile = path !== ":memory:";
  if (isFile) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    closeSync(openSync(path, "a", 0o600));
  }
  const sqlite = new DatabaseSync(path, { timeout: 5_000 });
  sqlite.exec("pragma journal_mode = wal; pragma synchronous = normal; pragma foreign_keys = on");
  // What is deleted is overwritten, so that a revoked source leaves nothing in free pages.
  sqlite.exec("pragma secure_delete = on");

  let hasWritten = false;
  const config = { database: adapt(sqlite, () => (hasWritten = isFile)) };
  const log = createFlusher(`${path}-wal`);

  class FlushingDriver extends SqliteDriver {
    override async releaseConnection(): Promise<void> {
      const needsFlush = hasWritten;
      hasWritten = false;
      await super.releaseConnection();
      if (needsFlush) await log.flush();
    }
    override async destroy(): Promise<void> {
      await log.close();
      await super.destroy();
    }
  }
  return Object.assign(new SqliteDialect(config), { createDriver: (): Driver => new FlushingDriver(config) });
}

/** SQLite keeps no lock on its write-ahead log, so a second handle to it disturbs nothing. */
function createFlusher(path: string): { flush(): Promise<void>; close(): Promise<void> } {
  let file: FileHandle | undefined;
  let last: Promise<void> | undefined;

  async function sync(): Promise<void> {
    if (!file) {
      file = await open(path, "r+");
      // A log that was just made is durable only once its folder is.
      const folder = await open(dirname(path), "r");
      await folder.sync().finally(() => folder.close());
    }
    await file.datasync();
  }

  const flush = shareNextRun(sync);
  return {
    flush: () => (last = flush()),
    async close() {
      await last?.catch(() => {});
      await file?.close();
    },
  };
}

/** `node:sqlite` in the shape that Kysely's dialect expects. */
function adapt(sqlite: DatabaseSync, onWrite: () => void): SqliteDatabase {
  const statements = new Map<string, { statement: StatementSync; reader: boolean }>();
  return {
    close: () => sqlite.close(),
    prepare(sql) {
      if (statements.size > CACHED_STATEMENTS) statements.clear();
      let prepared = statements.get(sql);
      if (!prepared) {
        const statement = sqlite.prepare(sql);
        prepared = { statement, reader: statement.columns().length > 0 };
        statements.set(sql, prepared);
      }
      if (!/^(select|begin|commit|rollback)\b/i.test(sql)) onWrite();
      const { statement, reader } = prepared;
      return {
        reader,
        all: (parameters) => statement.all(...(parameters as SQLInputValue[])),
        run: (parameters) => statement.run(...(parameters as SQLInputValue[])),
        iterate: (parameters) => statement.iterate(...(parameters as SQLInputValue[])),
      };
    },
  };
}
