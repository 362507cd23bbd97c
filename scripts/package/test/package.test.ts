import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { compile } from "../src/compile.ts";
import { CLI, findContents } from "../src/contents.ts";
import { findDrift, findNeeds } from "../src/dependencies.ts";
import { ROOT, readManifest } from "../src/workspace.ts";

describe("the package", () => {
  const contents = findContents();
  const root = readManifest(ROOT);

  it("lists in the root package.json exactly what the workspace loads", () => {
    expect(findDrift(findNeeds(contents), root)).toEqual([]);
  });

  it("has a manifest that npm can read, and forces no peer on anyone", () => {
    expect(JSON.stringify(root)).not.toMatch(/"(catalog|workspace):/);
    const optional = Object.keys(root.peerDependencies).map((name) => [name, { optional: true }]);
    expect(root.peerDependenciesMeta).toEqual(Object.fromEntries(optional));
  });

  it("holds threads, processes, both sides of a conditional import and the examples, and no tests", () => {
    const paths = [...contents.modules.keys(), ...contents.assets].map((path) => relative(ROOT, path));
    expect(paths).toEqual(
      expect.arrayContaining([
        "packages/sources/src/worker.ts",
        "packages/proofs/src/tls/thread.ts",
        "packages/protocol/src/digests.ts",
        "packages/protocol/src/digests.node.ts",
        "contracts/dist",
        "examples",
      ]),
    );
    expect(paths.filter((path) => /\/test(ing)?(\/|\.ts)/.test(path))).toEqual([]);
  });
});

describe("drift", () => {
  const need = (version, by = "packages/a") => ({ library: "lib", version, by });

  it.each([
    ["a library that the root lacks", [need("1.0.0")], {}, 'List "lib": "1.0.0"'],
    ["another version", [need("2.0.0")], { dependencies: { lib: "1.0.0" } }, 'List "lib": "2.0.0"'],
    [
      "packages that disagree",
      [need("1.0.0"), need("2.0.0", "b")],
      { dependencies: { lib: "1.0.0" } },
      "for b.",
    ],
    ["a peer that is pinned", [need("1.0.0")], { peerDependencies: { lib: "1.0.0" } }, '"^1.0.0"'],
    ["a library that nothing loads", [], { dependencies: { lib: "1.0.0" } }, "Remove lib"],
    [
      "a library that only the root declares",
      [need(undefined)],
      { dependencies: { lib: "1" } },
      "of packages/a",
    ],
  ])("reports %s", (_, needs, root, sentence) => {
    expect(findDrift(needs, root)).toEqual([expect.stringContaining(sentence)]);
  });
});

describe("compiling a module", () => {
  it.each([
    ['import { a } from "./a.ts";', '"./a.js"'],
    ['export * from "@quorate/sdk";', '"../../../packages/sdk/src/index.js"'],
    ['await import("../b.ts");', '"../b.js"'],
    ['new Worker(new URL("./w.ts", import.meta.url));', '"./w.js"'],
    ['import.meta.resolve("@quorate/contracts/package.json");', '"../../../contracts/package.json"'],
    ['createRequire(import.meta.url).resolve("@quorate/contracts");', '"../../../contracts/dist/index.js"'],
    ['const text = "./a.ts";', '"./a.ts"'],
  ])("makes %s say %s", (source, specifier) => {
    expect(compile(CLI, source).code).toBe(source.replace(/".*"/, specifier));
  });

  it("names the libraries that it loads, and none that give only types", () => {
    const source = 'import "node:fs"; import type { A } from "a"; import "@b/c/d"; import("e/f");';
    expect(compile(CLI, source).libraries).toEqual(["@b/c", "e"]);
  });

  it("takes the whole folder of a file that is named at run time", () => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is source code.
    const { paths } = compile(CLI, "new URL(`../files/a-${name}.yaml`, import.meta.url);");
    expect(paths).toEqual([join(ROOT, "apps/cli/files")]);
  });

  it("refuses a path that it cannot follow, and gives the line", () => {
    expect(() => compile(CLI, '\njoin(import.meta.dirname, "file");')).toThrow(
      /main\.ts:2 uses import\.meta/,
    );
  });
});
