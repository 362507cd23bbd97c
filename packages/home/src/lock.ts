import { closeSync, existsSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout } from "node:timers/promises";
import { makePrivateFolder, paths } from "./files.ts";

export type Lock = { release(): void };

const SQLITE_BUSY = 5;
const RETRY_MS = 50;

/** A handle that is garbage collected releases its lock. */
const held = new Set<DatabaseSync>();

/**
 * Takes one of a home's locks, or gives `undefined` if someone holds it. The lock is the operating
 * system's, reached through SQLite, so it ends with its process and the file left behind means nothing.
 */
export function tryLock(home: string, name: string): Lock | undefined {
  const path = paths.lock(home, name);
  makePrivateFolder(dirname(path));
  // Closing a file drops this process's locks on it, so one that exists is opened by SQLite alone.
  if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
  const handle = new DatabaseSync(path);
  try {
    handle.exec("pragma journal_mode = memory; begin immediate");
  } catch (error) {
    handle.close();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
  held.add(handle);
  return { release: () => void (held.delete(handle) && handle.close()) };
}

/** Runs `task` once no other process on this home is running one under the same name. */
export async function withLock<Result>(
  home: string,
  name: string,
  task: () => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const lock = tryLock(home, name);
    if (lock) return task().finally(lock.release);
    await setTimeout(RETRY_MS);
  }
}
