import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

// A backup is a gzipped tar archive inside an age file, so `age -d FILE | tar xz` also opens it.

export const MANIFEST = "backup.json";

export const Manifest = z.object({
  version: z.literal(1),
  createdAt: z.iso.datetime(),
  release: z.string(),
  files: z.array(z.string()),
});
export type Manifest = z.output<typeof Manifest>;

const FOLDERS = ["keys", "shares", "invitations", "data"];

/** Whether a path within a home belongs in a backup. Logs, locks and models do not. */
export function isKept(path: string): boolean {
  return /^(?:(?:(?:keys|shares|invitations)\/)?\w[\w.-]*\.json|\w[\w.-]*\.ya?ml|data\/\w[\w.-]*\.sqlite)$/.test(
    path,
  );
}

export function listKept(home: string): string[] {
  const within = (folder: string): string[] =>
    existsSync(join(home, folder)) ? readdirSync(join(home, folder)).map((name) => `${folder}/${name}`) : [];
  return [...readdirSync(home), ...FOLDERS.flatMap(within)]
    .filter((path) => path !== MANIFEST && isKept(path) && statSync(join(home, path)).isFile())
    .sort();
}
