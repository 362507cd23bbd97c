// When a folder's files last changed, and their hashes. A file is read again only after it has changed.
import { lstatSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { singleFlight } from "@quorate/protocol";
import { LRUCache } from "lru-cache";
import { type Hash, keccak256 } from "viem";
import { readMessage, SETTLED_MS } from "./folder.ts";

/** `time` is the inode's change time, since moving or unpacking a file keeps its modification time. It is 0 if it is empty. */
export type Stamped = { name: string; time: number };

/** A `stat` through the thread pool costs several times as much, so they are made directly, this many at a time. */
const STATS_AT_ONCE = 500;

/** A read takes several turns of the event loop, which are long on a busy node. Each holds a whole file in memory. */
const READS_AT_ONCE = 16;

type Hashed = { time: number; hash: Hash | undefined };

const hashes = new LRUCache<string, Map<string, Hashed>>({ max: 100 });
/** Executors ask at once, and share each read. */
const reading = new Map<string, Promise<Hash | undefined | null>>();

export async function stampAll(folder: string, names: readonly string[]): Promise<Stamped[]> {
  const stamped: Stamped[] = [];
  for (const name of names) {
    if (stamped.push({ name, time: changeTimeOf(`${folder}/${name}`) }) % STATS_AT_ONCE === 0)
      await setImmediate();
  }
  return stamped;
}

function changeTimeOf(path: string): number {
  try {
    const { size, ctimeMs } = lstatSync(path);
    return size > 0 ? ctimeMs : 0;
  } catch {
    return 0;
  }
}

/** The Keccak-256 of each file: `undefined` if it is too large, and `null` if it cannot be read. */
export async function hashAll(
  folder: string,
  files: readonly Stamped[],
): Promise<(Hash | undefined | null)[]> {
  const known = hashes.get(folder) ?? new Map<string, Hashed>();
  hashes.set(folder, known);
  const settled = Date.now() - SETTLED_MS;

  async function read({ name, time }: Stamped): Promise<Hash | undefined | null> {
    const bytes = await readMessage(folder, name).catch(() => null);
    const hash = bytes && keccak256(bytes);
    if (hash !== null && time <= settled) known.set(name, { time, hash });
    return hash;
  }

  const all: (Hash | undefined | null)[] = [];
  const queue = files.entries();
  async function drain(): Promise<void> {
    for (const [index, file] of queue) {
      const last = known.get(file.name);
      if (last?.time === file.time) all[index] = last.hash;
      else all[index] = await singleFlight(reading, `${file.time} ${folder}/${file.name}`, () => read(file));
    }
  }
  await Promise.all(Array.from({ length: READS_AT_ONCE }, drain));
  return all;
}
