import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "yaml";

export const ROOT = join(import.meta.dirname, "../../..");

export type Versions = Record<string, string>;

export type Manifest = {
  name: string;
  version: string;
  imports?: Record<string, string | Record<string, string>>;
  scripts?: Record<string, string>;
  dependencies?: Versions;
  optionalDependencies?: Versions;
  peerDependencies?: Versions;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
};

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/** The folder of the package that a file belongs to. */
export function packageOf(file: string): string {
  const folder = dirname(file);
  return existsSync(join(folder, "package.json")) || folder === file ? folder : packageOf(folder);
}

/** What a package needs at run time, with the workspace's catalog written out, since npm has none. */
export function versionsOf({ dependencies, optionalDependencies }: Manifest): Versions {
  const { catalog } = parse(readFileSync(join(ROOT, "pnpm-workspace.yaml"), "utf8"), { schema: "failsafe" });
  const entries = Object.entries({ ...dependencies, ...optionalDependencies });
  return Object.fromEntries(entries.map(([name, it]) => [name, it === "catalog:" ? catalog[name] : it]));
}
