import { constants, open, readdir } from "node:fs/promises";
import { join } from "node:path";
import { foldId } from "@quorate/protocol";
import { isServable } from "./text.ts";

const MAX_FILE_BYTES = 16 * 2 ** 20;

/** The names of a folder's messages, in order. Links, hidden files and subfolders are not among them. */
export async function listFolder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && !entry.name.startsWith(".") && isServable(entry.name))
    .map(({ name }) => name)
    .sort();
}

/** The one of `names` that `wanted` means. A caller's text is only ever compared, and never becomes a path. */
export function pickName(names: readonly string[], wanted: string): string | undefined {
  const alike = names.filter((name) => foldId(name) === foldId(wanted));
  return alike.length === 1 ? alike[0] : alike.find((name) => name === wanted);
}

/** The bytes of a file that `listFolder` named, or `undefined` if there are too many. */
export async function readMessage(folder: string, name: string): Promise<Uint8Array | undefined> {
  // It may have become a link or a pipe since it was listed.
  const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = constants;
  await using file = await open(join(folder, name), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  const stats = await file.stat();
  if (!stats.isFile()) throw new Error("It is not a file.");
  return stats.size > MAX_FILE_BYTES ? undefined : await file.readFile();
}
