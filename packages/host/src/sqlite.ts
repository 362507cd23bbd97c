import { closeSync, mkdirSync, openSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { createCache, memo, shareNextRun, storageError } from "@quorate/protocol";
import { type Dialect, type Driver, type SqliteDatabase, SqliteDialect, SqliteDriver } from "kysely";

const CACHED_STATEMENTS = 500;

function explain(file: string, error: unknown): unknown {
  const fix =
    "Restore it from a backup, or move it away with its -wal and -shm files, and the node starts with an empty one.";
  return storageError(file, error, fix) ?? error;
}

/** SQLite's own errors name no file. */
function naming<Result>(file: string, use: () => Result): Result {
  try {
    return use();
  } catch (error) {
    throw explain(file, error);
  }
}

function openSqlite(path: string, isFile: boolean): DatabaseSync {
  if (isFile) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    closeSync(openSync(path, "a", 0o600));
  }
  const sqlite = new DatabaseSync(path, { timeout: 5_000 });
  try {
    sqlite.exec("pragma journal_mode = wal; pragma synchronous = normal; pragma foreign_keys = on");
    // What is deleted is overwritten, so that a revoked source leaves nothing in free pages.
    sqlite.exec("pragma secure_delete = on");
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

/**
 * A SQLite store that only its owner can read. A write resolves once it would survive a power cut, as with
 * `synchronous = full`. But the log is flushed off the main thread, and writes made together share a flush.
 */
export function sqliteDialect(path: string): Dialect {
  const isFile = path !== ":memory:";
  const sqlite = naming(path, () => openSqlite(path, isFile));
  // A later error can reach whoever called the node, who has no need to know its folders.
  const name = `The store ${basename(path)}`;

  let hasWritten = false;
  const config = { database: adapt(sqlite, name, () => (hasWritten = isFile)) };
  const log = createFlusher(`${path}-wal`);

  class FlushingDriver extends SqliteDriver {
    override async releaseConnection(): Promise<void> {
      const needsFlush = hasWritten;
      hasWritten = false;
      await super.releaseConnection();
      if (needsFlush) await log.flush().catch((error) => Promise.reject(explain(name, error)));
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

/** Whether a statement needs no flush of its own. */
function isRead(sql: string): boolean {
  if (/^\s*with\b/i.test(sql)) return !/\b(insert|update|delete|replace)\b/i.test(sql);
  return /^\s*(select|begin|commit|rollback)\b/i.test(sql);
}

/** The rows that `node:sqlite` makes itself are hash tables, which cost several times as much to make and to read. */
function rowOf(columns: readonly string[], values: readonly unknown[]): object {
  const row: Record<string, unknown> = {};
  for (const [index, column] of columns.entries()) row[column] = values[index];
  return row;
}

/** `node:sqlite` in the shape that Kysely's dialect expects. */
function adapt(sqlite: DatabaseSync, name: string, onWrite: () => void): SqliteDatabase {
  const statements = createCache<{ statement: StatementSync; columns: string[]; mayWrite: boolean }>(
    CACHED_STATEMENTS,
  );
  return {
    close: () => sqlite.close(),
    prepare(sql) {
      if (/^(alter|drop)\b/i.test(sql)) statements.clear();
      const { statement, columns, mayWrite } = memo(statements, sql, () => {
        const statement = naming(name, () => sqlite.prepare(sql));
        statement.setReturnArrays(true);
        return { statement, columns: statement.columns().map(({ name }) => name), mayWrite: !isRead(sql) };
      });
      if (mayWrite) onWrite();
      const toRow = (values: unknown): object => rowOf(columns, values as unknown[]);
      return {
        reader: columns.length > 0,
        all: (parameters) => naming(name, () => statement.all(...(parameters as SQLInputValue[]))).map(toRow),
        run: (parameters) =>
          // A full disk rolls back by itself, and the error of a second rollback would hide that cause.
          sql === "rollback" && !sqlite.isTransaction
            ? { changes: 0, lastInsertRowid: 0 }
            : naming(name, () => statement.run(...(parameters as SQLInputValue[]))),
        iterate: (parameters) => statement.iterate(...(parameters as SQLInputValue[])).map(toRow),
      };
    },
  };
}
