// http.md, from the tables of routes and the doc comments on them.
import { keygenRoute, memberRoutes } from "@quorate/committer";
import { localRoutes, siteRoute, tryRunRoute } from "@quorate/console/api";
import { DecisionData, TriggerData, webhookTypes } from "@quorate/notices/webhooks/shape";
import * as protocol from "@quorate/protocol";
import { z } from "zod";
import type { Files } from "../folder.ts";
import { fieldTable } from "../keys.ts";
import { anchor, blocks, code, codeBlock, escapeText, page, table } from "../markdown.ts";
import { layOut, shapeOf } from "../shapes.ts";
import { commentOn, readSources } from "../source.ts";
import { type Found, findMetrics, findRoutes } from "./find.ts";

const { committerRoutes, notaryRoutes, sourceRoutes } = protocol;

const typed: protocol.Route[] = [
  committerRoutes,
  notaryRoutes,
  memberRoutes,
  sourceRoutes,
  localRoutes,
  { keygenRoute, siteRoute, tryRunRoute },
].flatMap(Object.values);

const placeOf = ({ path }: Found): number => typed.findIndex((it) => it.path === path);

/** A route is in the first section whose pattern fits its path. */
const sections = [
  {
    title: "The front",
    paths: /^\/($|health|metrics|v1\/local)/,
    line: "This is `front` in a node's config, or the URL of `quorate dev`.",
  },
  {
    title: "Chat Completions",
    paths: /^\/v1\/(chat|models)/,
    line: "These are on the front. The `public` port serves only paid completions.",
  },
  {
    title: "A2A",
    paths: /^\/a2a/,
    line: "These are on the front. The `public` port serves only what needs no token.",
  },
  {
    title: "The console's server",
    paths: /^\/(assets|v1\/console)/,
    line: "These are on the front. A POST needs `content-type: application/json`, and may have 1 MiB.",
  },
  { title: "The Slack app", paths: /^\/slack/, line: "This is on the app's own port." },
  {
    title: "A source server",
    paths: /^\/v1\/sources/,
    line: "These are on `listen`, or on the port of `quorate source serve`. They need [an access token](#access-tokens).",
  },
  {
    title: "A committer",
    paths: /^\//,
    line: "These are on `listen`, and all but `/version` need [an access token](#access-tokens). An executor or a relayer serves nothing.",
  },
];

/** The protocol's own names for its objects and unions. */
const named = Object.fromEntries(
  Object.entries<unknown>(protocol).filter(
    (entry): entry is [string, z.ZodType] =>
      /^[A-Z]/.test(entry[0]) && (entry[1] instanceof z.ZodObject || entry[1] instanceof z.ZodUnion),
  ),
);

function describeBodies({ path, isTyped, tags }: Found): string {
  if (!isTyped)
    return blocks(
      tags.body && `**Body:** ${escapeText(tags.body)}`,
      `**Reply:** ${escapeText(tags.reply ?? "")}`,
    );
  const route = typed.find((it) => it.path === path);
  if (!route)
    throw new Error(`${path} is in no table of routes that ${import.meta.filename} lists. Add its table.`);
  const [body, reply] = [route.input, route.output].map((it) => layOut(shapeOf(it, named)));
  return codeBlock("ts", `type Body = ${body}\ntype Reply = ${reply}`);
}

function describeRoute(route: Found): string {
  const { method, path, text, tags } = route;
  return blocks(
    `### ${method} ${path}`,
    escapeText(text),
    `**Caller:** ${escapeText(tags.caller ?? "")}`,
    describeBodies(route),
  );
}

/** The named types that `text` uses, and those that they use in turn. */
function describeTypes(text: string): string {
  const types = new Map<string, string>();
  function collect(from: string): void {
    for (const [name] of from.matchAll(/(?<=[:=|<,] ?)[A-Z]\w+/g)) {
      const schema = named[name];
      if (!schema || types.has(name)) continue;
      types.set(name, layOut({ ...shapeOf(schema, named), title: undefined }));
      collect(`= ${types.get(name)}`);
    }
  }
  for (const [block] of text.matchAll(/^```ts.*?^```/gms)) collect(block);
  const names = [...types.keys()].sort();
  return codeBlock("ts", names.map((name) => `type ${name} = ${types.get(name)}`).join("\n\n"));
}

export async function httpFiles(): Promise<Files> {
  const sources = readSources();
  const routes = Map.groupBy(
    findRoutes(sources).sort((a, b) => placeOf(a) - placeOf(b)),
    ({ path }) => sections.find(({ paths }) => paths.test(path)),
  );
  const described = blocks(
    ...sections.flatMap((it) => [`## ${it.title}`, it.line, ...(routes.get(it) ?? []).map(describeRoute)]),
  );
  const metrics = findMetrics(sources).map(({ name, labels, help }) => [
    code(name),
    labels.map(code).join(", "),
    help,
  ]);
  const titles = [...sections.map(({ title }) => title), "Access tokens", "Metrics", "Webhooks", "Types"];
  return {
    "http.md": page(
      "HTTP routes",
      titles.map((title) => `- [${title}](${anchor(title)})`).join("\n"),
      described,
      "## Access tokens",
      commentOn("packages/host/src/routes.ts", "createRoutes").text,
      "## Metrics",
      table(["Metric", "Labels", "Meaning"], metrics),
      "## Webhooks",
      commentOn("packages/notices/src/webhooks/send.ts", "bodyOf").text,
      table(
        ["`type`", "When"],
        Object.entries(webhookTypes).map(([type, when]) => [code(type), when]),
      ),
      "The `data` of a decision:",
      fieldTable(shapeOf(DecisionData)),
      "The `data` of `trigger.failed`:",
      fieldTable(shapeOf(TriggerData)),
      "## Types",
      "An `address`, a `hash` and `hex` are strings that start with `0x`. A `uint256` and an `int256` are decimal strings.",
      describeTypes(described),
    ),
  };
}
