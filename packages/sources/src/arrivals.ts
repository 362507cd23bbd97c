// Which of a folder's messages are new. The server stores nothing, so it goes by when each file last changed.
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { hashJson } from "@quorate/protocol";
import { LRUCache } from "lru-cache";
import { type Hash, keccak256 } from "viem";
import type { Source } from "./answer.ts";
import { listFolder, readMessage } from "./folder.ts";

/** A file that changed more recently may still be being written. */
const SETTLED_MS = 2_000;

/** By a file's path and time, so that each is read once. */
const tags = new LRUCache<string, Hash>({ max: 100_000 });

/**
 * The messages that came after a time, oldest first, by a tag of their name and bytes. It goes by the inode's
 * change time, since moving or unpacking a file keeps its modification time.
 */
export async function listArrivals({ id, folder }: Source, afterMs: number): Promise<Map<Hash, string>> {
  const settled = Date.now() - SETTLED_MS;
  const { names } = await listFolder(folder);
  const files = await Promise.all(
    names.map(async (name) => {
      const stats = await lstat(join(folder, name)).catch(() => undefined);
      return { name, time: stats?.size ? stats.ctimeMs : 0 };
    }),
  );
  const arrived = files.filter(({ time }) => time > afterMs && time <= settled);
  const found = new Map<Hash, string>();
  for (const { name, time } of arrived.sort((a, b) => a.time - b.time)) {
    const [messageId, key] = [`${id}/${name}`, `${id} ${time} ${join(folder, name)}`];
    let tag = tags.get(key);
    if (!tag) {
      // One that is too large still fires, so that the agent says that it cannot be read.
      const bytes = await readMessage(folder, name).catch(() => null);
      if (bytes === null) continue;
      tag = hashJson("arrival", { messageId, file: bytes ? keccak256(bytes) : time.toString() });
      tags.set(key, tag);
    }
    found.set(tag, messageId);
  }
  return found;
}
