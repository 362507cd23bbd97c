// Finds the routes and metrics in the source, so that one that is served cannot be left out of the reference.
import { COMMENT, type Comment, parseComment, type Source } from "../source.ts";

/** `isTyped` marks one from `defineRoute`, whose body and reply are schemas. */
export type Found = Comment & { method: string; path: string; isTyped: boolean };

const TYPED = new RegExp(
  String.raw`(${COMMENT})?(?:\w+: |export const \w+ = )?defineRoute\(\s*"([^"]+)"`,
  "g",
);
const SERVED = /\.(get|post|put|patch|delete|all)\(\s*(?:"(\/[^"]*)"|([A-Z_]+)),/g;
const NAMED_PATH = /const (\w*PATH) = "(\/[^"]*)"/g;

function routesIn({ text }: Source): Found[] {
  const typed = [...text.matchAll(TYPED)].map(([, comment = "", name]) => ({
    ...parseComment(comment),
    method: "POST",
    path: `/v1/${name}`,
    isTyped: true,
  }));
  const tagged = [...text.matchAll(new RegExp(COMMENT, "g"))].flatMap(([found]) => {
    const comment = parseComment(found);
    const [method, path] = comment.tags.route?.split(" ") ?? [];
    return method && path ? [{ ...comment, method, path, isTyped: false }] : [];
  });
  return [...typed, ...tagged];
}

/** What a file hands to Hono, and the paths that it names for another server. A `*` only mounts other routes. */
function servedBy({ text }: Source): { method?: string; path: string }[] {
  const constant = (name = ""): string | undefined =>
    new RegExp(`const ${name} = "(/[^"]*)"`).exec(text)?.[1];
  const served = [...text.matchAll(SERVED)].flatMap(([, method = "", literal, name]) => {
    const path = (literal ?? constant(name))?.replace(/\{.*\}/, "");
    return path && !path.endsWith("*") ? [{ method: method.toUpperCase(), path }] : [];
  });
  return [...served, ...[...text.matchAll(NAMED_PATH)].map(([, , path = ""]) => ({ path }))];
}

/** Every route, with its doc comment. It throws if one has none, or if a comment tells of one that is not served. */
export function findRoutes(sources: readonly Source[]): Found[] {
  const routes = sources.flatMap(routesIn);
  const served = sources.flatMap((source) => servedBy(source).map((it) => ({ ...it, file: source.path })));
  const isSame = (route: Found, { method = route.method, path }: (typeof served)[number]): boolean =>
    route.method === method && route.path === path;

  const absent = served.find((it) => !routes.some((route) => isSame(route, it)));
  if (absent)
    throw new Error(`${absent.file} serves ${absent.path}. Give it a doc comment with @route and @caller.`);
  for (const route of routes) {
    if (!route.text || !route.tags.caller)
      throw new Error(`${route.path} needs a doc comment that says what it does, with @caller.`);
    if (!route.isTyped && !served.some((it) => isSame(route, it)))
      throw new Error(`Nothing serves ${route.method} ${route.path}. Correct its @route.`);
  }
  return routes;
}

export type Metric = { name: string; help: string; labels: string[] };

const METRIC =
  /(?:metrics\.(?:gauge|counter|sample)|define)\(\s*["`]([^"`]+)["`],\s*"([^"]+)"(?:,\s*\[([^\]]*)\])?/g;

export function findMetrics(sources: readonly Source[]): Metric[] {
  const texts = sources.map(({ text }) => text).filter((text) => /\bmetrics\b/i.test(text));
  // Each daily cap has the same gauges, under its own name.
  const caps = texts.flatMap((text) =>
    [...text.matchAll(/gaugeCap\([^{)]*\{ name: "(\w+)"/g)].map(([, name]) => name),
  );
  return texts
    .flatMap((text) => [...text.matchAll(METRIC)])
    .flatMap(([, name = "", help = "", labels = ""]) => {
      const [, suffix] = /^\$\{name\}(.*)/.exec(name) ?? [];
      const names = suffix ? caps.map((cap) => cap + suffix) : [name];
      return names.map((it) => ({ name: `quorate_${it}`, help, labels: labels.match(/\w+/g) ?? [] }));
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
