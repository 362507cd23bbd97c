import { randomUUID } from "node:crypto";
import { copyFileSync, createWriteStream, existsSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { backup, DatabaseSync } from "node:sqlite";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { makePrivateFolder, writePrivateJson } from "@quorate/home/files";
import { withLock } from "@quorate/home/lock";
import { release } from "@quorate/node/release";
import { invalidInput, isQuorateError, QuorateError } from "@quorate/protocol";
import { Encrypter } from "age-encryption";
import { create } from "tar";
import { listKept, MANIFEST, type Manifest } from "./contents.ts";

const SQLITE_BUSY = 5;
/** A copy that is made in several steps starts again at each write, and on a busy node would never end. */
const ALL_PAGES = 2 ** 31 - 1;

/** Writes a home to `file`, encrypted. Nodes may keep running: each store is copied as it was at one moment. */
export function writeBackup(home: string, file: string, passphrase: string): Promise<Manifest> {
  return withLock(home, "backup", async () => {
    if (existsSync(file)) {
      throw invalidInput(
        `${file} exists, and may be the only copy of something. Remove it, or give another name.`,
      );
    }
    const [stage, partial] = [join(home, ".backup"), `${file}.${randomUUID()}.partial`];
    try {
      rmSync(stage, { recursive: true, force: true });
      const manifest = await copyHome(home, stage);
      const archive = Readable.from(
        create({ cwd: stage, gzip: true, portable: true }, [MANIFEST, ...manifest.files]),
      );
      const encrypter = new Encrypter();
      encrypter.setPassphrase(passphrase.normalize());
      await pipeline(
        await encrypter.encrypt(Readable.toWeb(archive) as ReadableStream<Uint8Array>),
        createWriteStream(partial, { flags: "wx", mode: 0o600, flush: true }),
      );
      renameSync(partial, file);
      return manifest;
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      if (isQuorateError(cause) || !code) throw cause;
      throw invalidInput(
        `${file} cannot be written (${code}). Check the path, and the free space there and in ${home}.`,
      );
    } finally {
      if (existsSync(partial)) rmSync(partial);
      rmSync(stage, { recursive: true, force: true });
    }
  });
}

async function copyHome(home: string, stage: string): Promise<Manifest> {
  const files = listKept(home);
  for (const path of files) {
    makePrivateFolder(dirname(join(stage, path)));
    if (path.endsWith(".sqlite")) await copyStore(join(home, path), join(stage, path));
    else copyFileSync(join(home, path), join(stage, path));
  }
  const manifest: Manifest = { version: 1, createdAt: new Date().toISOString(), release, files };
  writePrivateJson(join(stage, MANIFEST), manifest);
  return manifest;
}

async function copyStore(from: string, to: string): Promise<void> {
  using source = new DatabaseSync(from, { readOnly: true, timeout: 5_000 });
  try {
    // The copy itself would block on a store that is locked.
    source.exec("begin; select count(*) from sqlite_schema");
  } catch (cause) {
    throw (cause as { errcode?: number }).errcode === SQLITE_BUSY
      ? new QuorateError("conflict", `${from} is locked. If quorate dev is running, stop it first.`)
      : new QuorateError("corrupt", `${from} cannot be read as a store. Restore it, or move it away.`, {
          cause,
        });
  }
  await backup(source, to, { rate: ALL_PAGES });
}
