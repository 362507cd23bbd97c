import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Compiled, compile } from "./compile.ts";
import { packageOf, ROOT, readManifest } from "./workspace.ts";

export const CLI = join(ROOT, "apps/cli/src/main.ts");
export const SDK = join(ROOT, "packages/sdk/src/index.ts");

export type Contents = {
  modules: Map<string, Compiled>;
  /** The folders of the workspace's packages that have a part in it. */
  packages: Set<string>;
  /** Files and folders that go in as they are. */
  assets: Set<string>;
};

/** Everything that the entries can reach, by import, as a thread or a process, or as a file to read. */
export function findContents(entries: readonly string[] = [CLI, SDK]): Contents {
  const contents: Contents = { modules: new Map(), packages: new Set(), assets: new Set() };

  function addPackage(folder: string): void {
    if (contents.packages.has(folder)) return;
    contents.packages.add(folder);
    const { imports = {}, scripts } = readManifest(folder);
    if (scripts?.build) contents.assets.add(join(folder, "dist"));
    // Which condition holds is up to whoever runs or bundles the package.
    for (const target of Object.values(imports)) {
      for (const path of typeof target === "string" ? [target] : Object.values(target))
        add(join(folder, path));
    }
  }

  function add(path: string): void {
    if (contents.modules.has(path)) return;
    if (path.endsWith(".ts")) {
      const compiled = compile(path, readFileSync(path, "utf8"));
      contents.modules.set(path, compiled);
      for (const next of compiled.paths) add(next);
    } else if (!path.endsWith("package.json")) contents.assets.add(path);
    const folder = packageOf(path);
    if (folder !== ROOT) addPackage(folder);
  }

  for (const entry of entries) add(entry);
  return contents;
}
