// Compares a folder with the files that it should hold, and brings it into line.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Each file's text, by its name. */
export type Files = Record<string, string>;

export interface Drift {
  name: string;
  fault: "stale" | "missing" | "extra";
}

export function findDrift(folder: string, files: Files): Drift[] {
  // Hidden files are an editor's or the system's.
  const present = existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith(".")) : [];
  const names = [...new Set([...present, ...Object.keys(files)])].sort();
  return names.flatMap((name): Drift[] => {
    if (!Object.hasOwn(files, name)) return [{ name, fault: "extra" }];
    if (!present.includes(name)) return [{ name, fault: "missing" }];
    // Git may check a file out with Windows' line endings.
    const text = readFileSync(join(folder, name), "utf8").replaceAll("\r\n", "\n");
    return text === files[name] ? [] : [{ name, fault: "stale" }];
  });
}

export function writeFiles(folder: string, files: Files): void {
  mkdirSync(folder, { recursive: true });
  for (const { name } of findDrift(folder, files)) {
    const text = files[name];
    if (text === undefined) rmSync(join(folder, name), { recursive: true });
    else writeFileSync(join(folder, name), text);
  }
}
