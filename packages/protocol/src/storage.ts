import { describeError, QuorateError } from "./errors.ts";

/** SQLite's primary result codes, which are the low byte of its extended ones. */
const sqlite = { readOnly: 8, io: 10, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 };

/**
 * Why a file could not be used, if `cause` is the disk's fault or the file's. A full disk damages nothing, so it is
 * never `corrupt`: whoever believed that would throw the file away.
 */
export function storageError(
  file: string,
  cause: unknown,
  ifDamaged = "Restore it from a backup.",
): QuorateError | undefined {
  const { code, errcode } = Object(cause) as { code?: string; errcode?: number };
  const primary = (errcode ?? 0) & 0xff;
  const unusable = (why: string): QuorateError =>
    new QuorateError("unavailable", `${file} ${why}`, { cause });
  if (primary === sqlite.full || ["ENOSPC", "EDQUOT", "EFBIG"].includes(code ?? "")) {
    return unusable(
      "cannot be written, because its disk or quota is full. Free some space: nothing is damaged.",
    );
  }
  if ([sqlite.io, sqlite.readOnly, sqlite.cannotOpen].includes(primary)) {
    return unusable(
      `cannot be used (${describeError(cause)}). Check that its disk is not full, and can be written.`,
    );
  }
  if (primary !== sqlite.corrupt && primary !== sqlite.notADatabase) return undefined;
  return new QuorateError("corrupt", `${file} is damaged (${describeError(cause)}). ${ifDamaged}`, { cause });
}
