// Which of a folder's messages are new. The server stores nothing, so it goes by when each file last changed.
import { hashJson, memo } from "@quorate/protocol";
import { LRUCache } from "lru-cache";
import type { Hash } from "viem";
import type { Source } from "./answer.ts";
import { hashAll, stampAll } from "./files.ts";
import { listFolder, SETTLED_MS } from "./folder.ts";

const tags = new LRUCache<string, Hash>({ max: 100_000 });

/** The messages that came after a time, oldest first, by a tag of their name and bytes. */
export async function listArrivals({ id, folder }: Source, afterMs: number): Promise<Map<Hash, string>> {
  // A file that changed more recently may still be being written.
  const settled = Date.now() - SETTLED_MS;
  const files = await stampAll(folder, (await listFolder(folder)).names);
  const arrived = files
    .filter(({ time }) => time > afterMs && time <= settled)
    .sort((a, b) => a.time - b.time);
  const hashes = await hashAll(folder, arrived);
  const found = new Map<Hash, string>();
  for (const [index, { name, time }] of arrived.entries()) {
    if (hashes[index] === null) continue;
    // One that is too large still fires, so that the agent says that it cannot be read.
    const [messageId, file] = [`${id}/${name}`, hashes[index] ?? time.toString()];
    const tag = memo(tags, `${file} ${messageId}`, () => hashJson("arrival", { messageId, file }));
    found.set(tag, messageId);
  }
  return found;
}
