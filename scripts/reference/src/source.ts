// Reads the workspace's own source, for what is said only in doc comments.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../..");

export type Source = { path: string; text: string };

/** The words before the first tag, and each tag's. */
export type Comment = { text: string; tags: Record<string, string> };

/** A doc comment, and the space after it. */
export const COMMENT = String.raw`/\*\*(?:(?!\*/)[^])*\*/\s*`;

export function readSource(path: string): string {
  return readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n");
}

/** All the code that a node or a command runs. */
export function readSources(): Source[] {
  return globSync(["packages/*/src/**/*.ts", "apps/cli/src/**/*.ts", "apps/console/src/api.ts"], {
    cwd: ROOT,
  })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !/\btesting\b|\.test\.ts$/.test(path))
    .sort()
    .map((path) => ({ path, text: readSource(path) }));
}

export function parseComment(comment: string): Comment {
  const bare = comment.replace(/^\/\*\*|\*\/\s*$/g, "").replace(/^ *\* ?/gm, "");
  const [text = "", ...tags] = bare.split(/^@/m).map((it) => it.trim());
  return { text, tags: Object.fromEntries(tags.map((tag) => tag.split(/\s(.*)/s, 2))) };
}

/** The doc comment on a constant, a function or a property, if it has one. */
export function findComment(path: string, name: string): Comment | undefined {
  const pattern = new RegExp(`(${COMMENT})(?:export )?(?:const |function )?${name}\\b`);
  const [, comment] = pattern.exec(readSource(path)) ?? [];
  return comment === undefined ? undefined : parseComment(comment);
}

export function commentOn(path: string, name: string): Comment {
  const comment = findComment(path, name);
  if (!comment)
    throw new Error(`${name} in ${path} has no doc comment. The reference prints it, so write one.`);
  return comment;
}
