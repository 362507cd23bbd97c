// Node strips no types under node_modules, so the package holds each module with its types already blanked out.
// Files keep their places and their line numbers, so a relative path or a stack trace means the same in both.
import { createRequire, isBuiltin, stripTypeScriptTypes } from "node:module";
import { dirname, relative, resolve } from "node:path";
import { initSync, parse } from "es-module-lexer";

export type Compiled = {
  code: string;
  /** The modules, files and folders of the workspace that it loads or points to. */
  paths: string[];
  /** The packages from outside the workspace that it loads. */
  libraries: string[];
};

const SCOPE = "@quorate/";

/** The ways in which a module may say where a file is. Each is one that this compiler can follow. */
const URL_OF_FILE = /new URL\(\s*["`](\.[^"`]*)["`],\s*import\.meta\.url,?\s*\)/dg;
const RESOLVED = /(?:import\.meta|createRequire\(import\.meta\.url\))\.resolve\(\s*["`]([^"`]*)["`]/dg;

export function compiledName(path: string): string {
  return path.replace(/\.ts$/, ".js");
}

/** How `file` names a module of the workspace once both are compiled. */
export function specifierIn(file: string, target: string): string {
  return compiledName(relative(dirname(file), target)).replace(/^(?!\.\.\/)/, "./");
}

export function compile(file: string, source: string): Compiled {
  initSync();
  const code = stripTypeScriptTypes(source);
  const paths: string[] = [];
  const libraries: string[] = [];
  const edits: { start: number; end: number; text: string }[] = [];

  function follow(specifier: string, start: number): void {
    if (specifier.startsWith(".") || specifier.startsWith(SCOPE)) {
      const target = specifier.startsWith(".")
        ? resolve(dirname(file), specifier)
        : createRequire(file).resolve(specifier);
      paths.push(target);
      const text = specifier.startsWith(".") ? compiledName(specifier) : specifierIn(file, target);
      edits.push({ start, end: start + specifier.length, text });
    } else if (!isBuiltin(specifier) && !specifier.startsWith("#")) {
      libraries.push(specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/"));
    }
  }

  const [imports] = parse(code, file);
  for (const { n: specifier, s: start } of imports) {
    if (specifier) follow(specifier, code.indexOf(specifier, start));
  }

  const locators = [...code.matchAll(URL_OF_FILE), ...code.matchAll(RESOLVED)];
  for (const { 1: path = "", indices } of locators) {
    if (!path.includes("${")) follow(path, indices?.[1]?.[0] ?? 0);
    // Which file is known only at run time, so the whole folder goes along.
    else if (path.startsWith(".")) paths.push(resolve(dirname(file), path.replace(/[^/]*\$\{.*/, "")));
  }

  for (const { d: kind, s: start } of imports) {
    const isMeta = kind === -2;
    if (!isMeta || locators.some(({ index, 0: text }) => index <= start && start < index + text.length))
      continue;
    const line = code.slice(0, start).split("\n").length;
    throw new Error(
      `${file}:${line} uses import.meta in a way that hides which files the package needs. Write new URL("./file", import.meta.url) or import.meta.resolve("package/file").`,
    );
  }

  const edited = edits
    .sort((a, b) => b.start - a.start)
    .reduce((whole, { start, end, text }) => whole.slice(0, start) + text + whole.slice(end), code);
  return { code: edited, paths, libraries };
}
