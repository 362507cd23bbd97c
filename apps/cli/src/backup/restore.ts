import { chmodSync, existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";
import { makePrivateFolder, readHomeJson } from "@quorate/home/files";
import { withLock } from "@quorate/home/lock";
import { invalidInput, QuorateError } from "@quorate/protocol";
import { Decrypter } from "age-encryption";
import { extract } from "tar";
import { isKept, MANIFEST, Manifest } from "./contents.ts";

const STAGE = ".restore";
const MAGIC = "age-encryption.org/v1\n";

/** Unpacks a backup into a home that holds nothing. None of it is put in place until all of it has been read. */
export async function restoreBackup(home: string, file: string, passphrase: () => string): Promise<Manifest> {
  requireEmpty(home);
  const archive = await decrypt(file, passphrase);
  return withLock(home, "init", async () => {
    requireEmpty(home);
    const stage = join(home, STAGE);
    rmSync(stage, { recursive: true, force: true });
    makePrivateFolder(stage);
    try {
      const manifest = await unpack(archive, stage, file);
      // A home counts as one once it has its network.json, so that goes last.
      const isLast = (path: string): number => Number(path === "network.json");
      for (const path of manifest.files.toSorted((a, b) => isLast(a) - isLast(b))) {
        makePrivateFolder(dirname(join(home, path)));
        chmodSync(join(stage, path), 0o600);
        renameSync(join(stage, path), join(home, path));
      }
      return manifest;
    } finally {
      rmSync(stage, { recursive: true, force: true });
    }
  });
}

function requireEmpty(home: string): void {
  makePrivateFolder(home);
  if (readdirSync(home).every((name) => [STAGE, "locks", "lost+found"].includes(name))) return;
  throw new QuorateError(
    "conflict",
    `${home} is not empty, and a restore replaces nothing. Choose a new one with --home.`,
  );
}

async function decrypt(file: string, passphrase: () => string): Promise<ReadableStream<Uint8Array>> {
  const unreadable = ({ code }: NodeJS.ErrnoException): never => {
    throw invalidInput(`${file} cannot be read (${code}). Check the path.`);
  };
  const handle = await open(file).catch(unreadable);
  try {
    const { buffer } = await handle.read(Buffer.alloc(MAGIC.length), { position: 0 }).catch(unreadable);
    if (buffer.toString() !== MAGIC)
      throw invalidInput(`${file} is not a backup. Give a file that quorate backup wrote.`);
    const decrypter = new Decrypter();
    decrypter.addPassphrase(passphrase().normalize());
    const bytes = handle.readableWebStream({ autoClose: true }) as ReadableStream<Uint8Array>;
    return await decrypter.decrypt(bytes).catch(() => {
      const message = `The passphrase does not open ${file}, or its start is damaged. Give the one that it was made with.`;
      throw new QuorateError("unauthenticated", message);
    });
  } catch (error) {
    await handle.close();
    throw error;
  }
}

async function unpack(archive: ReadableStream<Uint8Array>, stage: string, file: string): Promise<Manifest> {
  const damaged = new QuorateError("corrupt", `${file} is damaged or cut short. Use another backup.`);
  const unpacker = extract({
    cwd: stage,
    strict: true,
    sync: true,
    preserveOwner: false,
    filter: (path, entry) => isKept(path) && "type" in entry && entry.type === "File",
  });
  try {
    const faults: unknown[] = [];
    unpacker.on("error", (error) => faults.push(error));
    for await (const chunk of archive) unpacker.write(Buffer.from(chunk));
    unpacker.end();
    if (faults.length > 0) throw faults[0];
  } catch (error) {
    const isFull = Object(error).code === "ENOSPC";
    throw isFull ? invalidInput("The disk is full. Free some space, and restore again.") : damaged;
  }
  let manifest: Manifest | undefined;
  try {
    manifest = readHomeJson(join(stage, MANIFEST), Manifest);
  } catch (error) {
    if (Object(error).code !== "unsupported_version") throw damaged;
    throw new QuorateError(
      "unsupported_version",
      `${file} is from a later version of Quorate. Upgrade Quorate.`,
    );
  }
  if (!manifest?.files.every((path) => isKept(path) && existsSync(join(stage, path)))) throw damaged;
  return manifest;
}
