// Opens TypeScript files in the compiler. Its API is marked unstable, so the root package pins the version.
import { join } from "node:path";
import { API, type Project, type Symbol as Sym, SymbolFlags } from "typescript/unstable/sync";

/** This package's folder, from which the files that are opened resolve their imports. */
const HERE = join(import.meta.dirname, "../..");

export const pathOf = (name: string): string => join(HERE, name).replaceAll("\\", "/");

/** Compiles `sources`, by name, as if they were files of this package. Nothing is written to disk. */
export function withProject<Result>(sources: Record<string, string>, use: (it: Project) => Result): Result {
  const config = {
    extends: "../../tsconfig.json",
    // With the DOM's globals, an example could use `name` or `status` without declaring it.
    compilerOptions: { lib: ["esnext"], paths: { "quorate/sdk": ["../../packages/sdk/src/index.ts"] } },
    include: [],
    files: Object.keys(sources),
  };
  const configName = "tsconfig.virtual.json";
  const all = { ...sources, [configName]: JSON.stringify(config) };
  const files = new Map(Object.entries(all).map(([name, text]) => [pathOf(name), text]));
  const api = new API({
    cwd: HERE,
    fs: { readFile: (path) => files.get(path), fileExists: (path) => files.has(path) || undefined },
  });
  try {
    const project = api.updateSnapshot({ openProjects: [pathOf(configName)] }).getProject(pathOf(configName));
    if (!project) throw new Error("TypeScript did not open the project.");
    return use(project);
  } finally {
    // The compiler may print "context canceled" as it is stopped.
    api.close();
  }
}

export function unalias({ checker }: Project, symbol: Sym): Sym {
  return symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/** What one of the project's `sources` exports. A schema that is exported with `type` is not among the `values`. */
export function exportsOf(project: Project, name: string): { all: Sym[]; values: Sym[] } {
  const { program, checker } = project;
  const file = program.getSourceFile(pathOf(name));
  const module = file && checker.getSymbolAtLocation(file);
  const namespace = module && checker.getTypeOfSymbol(module);
  if (!module || !namespace) throw new Error(`${name} is not a module.`);
  return {
    all: checker.getExportsOfModule(module).map((it) => unalias(project, it)),
    values: checker.getPropertiesOfType(namespace).map((it) => unalias(project, it)),
  };
}
