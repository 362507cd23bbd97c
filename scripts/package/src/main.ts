// Writes dist/: a copy of the workspace that has only what runs, as JavaScript. `npm pack` and a git install run
// this through scripts/prepare.mjs; a checkout's own command never reads dist/.
//
// Libraries are not copied in, so each must be listed in the root package.json too. A heavy one that few need is an
// optional peer there, loaded with `import(…).catch(explainMissing(name))`.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { compiledName } from "./compile.ts";
import { findContents } from "./contents.ts";
import { writeDeclarations } from "./declarations.ts";
import { findDrift, findNeeds } from "./dependencies.ts";
import { ROOT, readManifest } from "./workspace.ts";

const DIST = join(ROOT, "dist");

const placeOf = (path: string): string => join(DIST, relative(ROOT, path));

function write(path: string, text: string): void {
  mkdirSync(dirname(placeOf(path)), { recursive: true });
  writeFileSync(placeOf(path), text);
}

/** Hidden files stay behind, since a `.quorate` among the examples would hold keys. So does uncompiled code. */
function isShipped(path: string): boolean {
  return !/^\.|^node_modules$|(?<!\.d)\.ts$/.test(basename(path));
}

function writePackage(): void {
  const contents = findContents();
  const drift = findDrift(findNeeds(contents), readManifest(ROOT));
  if (drift.length > 0)
    throw new Error(["The package's dependencies are not the workspace's.", ...drift].join("\n"));

  rmSync(DIST, { recursive: true, force: true });
  writeDeclarations(DIST);
  for (const [file, { code }] of contents.modules) write(compiledName(file), code);
  for (const path of contents.assets) cpSync(path, placeOf(path), { recursive: true, filter: isShipped });
  for (const folder of contents.packages) {
    const { name, version, imports } = readManifest(folder);
    const manifest = { name, version, type: "module", imports };
    const text = JSON.stringify(manifest, (_, it) => (typeof it === "string" ? compiledName(it) : it), 2);
    write(join(folder, "package.json"), text);
  }
}

try {
  writePackage();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
