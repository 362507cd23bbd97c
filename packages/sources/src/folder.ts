import { constants, lstat, open, readdir, realpath, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { foldId } from "@quorate/protocol";
import { LRUCache } from "lru-cache";
import { isServable } from "./formats/extract.ts";

const MIB = 2 ** 20;
const MAX_FILE_BYTES = 16 * MIB;
/** Room for 25 MB of attachments in base64, the most that common mail services send. */
const MAX_MAIL_BYTES = 36 * MIB;
const MAX_DEPTH = 8;
/** With the longest ID of a source, a name still fits a message's ID. */
const MAX_NAME_LENGTH = 336;
/** Some file systems keep times to two seconds, so what changed since then may change again unseen. */
export const SETTLED_MS = 2_000;

/** Paths are from the folder, with slashes, and in order. */
export type Folder = {
  names: readonly string[];
  /** What is there and is not served: links, other formats, and what is too deep or closed. Hidden files are in neither. */
  leftOut: readonly string[];
  /** The name that `wanted` means. A caller's text is only ever compared, and never becomes a path. */
  pick(wanted: string): string | undefined;
};

/** The time at which each directory last changed, which adding, removing or renaming an entry moves. */
type Stamps = Map<string, number>;

const seen = new LRUCache<string, { folder: Folder; stamps: Stamps }>({ max: 100 });

/** A folder's messages. While none of its directories has changed, it costs one `stat` for each. */
export async function listFolder(root: string): Promise<Folder> {
  const known = seen.get(root);
  if (known && (await isUnchanged(known.stamps))) return known.folder;

  const settled = Date.now() - SETTLED_MS;
  const found: Found = { names: [], leftOut: [], stamps: new Map() };
  await walk(root, [], found);
  const byFolded = Map.groupBy(found.names, foldId);
  const folder: Folder = {
    names: found.names.sort(),
    leftOut: found.leftOut.sort(),
    pick(wanted) {
      const alike = byFolded.get(foldId(wanted)) ?? [];
      return alike.length === 1 ? alike[0] : alike.find((name) => name === wanted);
    },
  };
  if (found.stamps.values().every((time) => time < settled)) seen.set(root, { folder, stamps: found.stamps });
  return folder;
}

async function isUnchanged(stamps: Stamps): Promise<boolean> {
  const checks = [...stamps].map(
    async ([path, time]) => (await stat(path).catch(() => undefined))?.ctimeMs === time,
  );
  return (await Promise.all(checks)).every(Boolean);
}

type Found = { names: string[]; leftOut: string[]; stamps: Stamps };

async function walk(root: string, within: readonly string[], found: Found): Promise<void> {
  const directory = join(root, ...within);
  found.stamps.set(directory, (await stat(directory)).ctimeMs);
  for (const entry of await readdir(directory, { withFileTypes: true })) {
    // Office keeps a lock file beside an open document.
    if (/^(?:\.|~\$)/.test(entry.name)) continue;
    const path = [...within, entry.name];
    const name = path.join("/");
    if (entry.isFile() && isServable(name) && name.length <= MAX_NAME_LENGTH) found.names.push(name);
    else if (!entry.isDirectory() || path.length > MAX_DEPTH) found.leftOut.push(name);
    else await walk(root, path, found).catch(() => found.leftOut.push(name));
  }
}

/** The bytes of a file that `listFolder` named, or `undefined` if there are too many. */
export async function readMessage(root: string, name: string): Promise<Uint8Array | undefined> {
  // It, or a folder on the way, may have become a link or a pipe since it was listed.
  const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = constants;
  const path = join(await realpath(root), name);
  await using file = await open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  const stats = await file.stat();
  const isInPlace = (await realpath(path)) === path && (await lstat(path)).ino === stats.ino;
  if (!stats.isFile() || !isInPlace) throw new Error("It is not a file in the folder.");
  const limit = extname(name).toLowerCase() === ".eml" ? MAX_MAIL_BYTES : MAX_FILE_BYTES;
  return stats.size > limit ? undefined : await file.readFile();
}
