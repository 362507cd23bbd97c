import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describeError, isQuorateError, QuorateError, schema, storageError } from "@quorate/protocol";
import { z } from "zod";

const VERSION = 1;
const SQLITE_BUSY = 5;

/** One thing that happened to the chain. A journal starts with its genesis, and may skip from there to a snapshot. */
export const JournalEntry = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("genesis"), timestamp: schema.timestamp }),
  z.object({ kind: z.literal("snapshot"), gzip: z.base64() }),
  z.object({
    kind: z.literal("block"),
    hash: schema.hash,
    timestamp: schema.timestamp,
    transactions: z.array(schema.hex),
  }),
  z.object({ kind: z.literal("edit"), method: z.string(), params: z.array(z.unknown()) }),
]);
export type JournalEntry = z.output<typeof JournalEntry>;

export type Journal = {
  read(): JournalEntry[];
  append(entry: JournalEntry): void;
  /** Appends a snapshot, and drops all but the genesis that is older than the newest `keep` snapshots. */
  checkpoint(gzip: string, keep: 1 | 2): void;
  close(): void;
};

/** SQLite makes each write atomic, and holds a lock that ends with the process however that ends. */
export function openJournal(file: string): Journal {
  const database = open(file);
  const insert = database.prepare("insert into journal (kind, body) values (?, ?)");
  const append = (entry: JournalEntry): void => void insert.run(entry.kind, JSON.stringify(entry));
  const trim = database.prepare(
    "delete from journal where kind != 'genesis' and id < (select id from journal where kind = 'snapshot' order by id desc limit 1 offset ?)",
  );
  return {
    read() {
      const rows = database.prepare("select body from journal order by id").all();
      return rows.map(({ body }) => JournalEntry.parse(JSON.parse(String(body))));
    },
    append,
    checkpoint(gzip, keep) {
      database.exec("begin");
      append({ kind: "snapshot", gzip });
      trim.run(keep - 1);
      database.exec("commit");
    },
    close: () => database.close(),
  };
}

export function unreadable(file: string, cause: unknown): QuorateError {
  const trouble = storageError(file, cause);
  if (trouble?.code === "unavailable") return trouble;
  const reason = cause instanceof z.ZodError ? "an entry is damaged" : describeError(cause);
  return new QuorateError(
    "corrupt",
    `The local chain in ${file} cannot be resumed (${reason}). Restore that file, or start again with a new --home.`,
    { cause },
  );
}

function open(file: string): DatabaseSync {
  let database: DatabaseSync | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true });
    database = new DatabaseSync(file);
    database.exec("pragma locking_mode = exclusive; pragma journal_mode = wal; pragma synchronous = full");
    if (Number(database.prepare("pragma user_version").get()?.user_version) > VERSION) {
      throw new QuorateError("unsupported_version", `A newer release wrote ${file}. Upgrade Quorate.`);
    }
    database.exec(`
      create table if not exists journal (id integer primary key, kind text not null, body text not null);
      pragma user_version = ${VERSION}`);
    return database;
  } catch (error) {
    database?.close();
    if (isQuorateError(error)) throw error;
    if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw unreadable(file, error);
    throw new QuorateError(
      "conflict",
      `Another local chain is running on ${file}. Use that one, or stop it.`,
    );
  }
}
