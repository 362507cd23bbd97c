// npm installs what the root package.json lists, and knows nothing of the workspace. The two must agree.
import { join, relative } from "node:path";
import type { Contents } from "./contents.ts";
import { type Manifest, packageOf, ROOT, readManifest, versionsOf } from "./workspace.ts";

export type Need = { library: string; version: string | undefined; by: string };

export function findNeeds({ modules, packages }: Contents): Need[] {
  return [...packages].flatMap((folder) => {
    const manifest = readManifest(folder);
    const versions = versionsOf(manifest);
    const loaded = [...modules].flatMap(([file, it]) => (packageOf(file) === folder ? it.libraries : []));
    // No import names a platform's binary, nor what the Solidity and the TypeChain output need.
    const unseen = folder === join(ROOT, "contracts") ? manifest.dependencies : manifest.optionalDependencies;
    const libraries = new Set([...loaded, ...Object.keys(unseen ?? {})]);
    return [...libraries].map((library) => ({
      library,
      version: versions[library],
      by: relative(ROOT, folder),
    }));
  });
}

/** One sentence for each change that the root's manifest needs. A peer is the user's own, so it takes a range. */
export function findDrift(needs: readonly Need[], root: Manifest): string[] {
  const { dependencies, optionalDependencies, peerDependencies = {} } = root;
  const listed = { ...dependencies, ...optionalDependencies, ...peerDependencies };
  const wrong = needs.flatMap(({ library, version, by }) => {
    if (!version) return [`Add ${library} to the dependencies of ${by}, which loads it.`];
    const wanted = library in peerDependencies ? version.replace(/^\^?/, "^") : version;
    return listed[library] === wanted
      ? []
      : [`List "${library}": "${wanted}" in the root package.json, for ${by}.`];
  });
  const unused = Object.keys(listed).filter((name) => !needs.some(({ library }) => library === name));
  return [...wrong, ...unused.map((name) => `Remove ${name} from the root package.json. Nothing loads it.`)];
}
