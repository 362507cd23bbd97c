// node-config.md, from the schemas that read an operator's files.
import { NetworkConfig } from "@quorate/home/config";
import { paths } from "@quorate/home/files";
import { BrowserFile } from "@quorate/home/settings/browser";
import { ModelsConfig } from "@quorate/home/settings/models";
import { ToolsConfig } from "@quorate/home/settings/tool-servers";
import { WebConfig } from "@quorate/home/settings/web";
import { WebhooksFile } from "@quorate/home/webhooks";
import { NodeConfig } from "@quorate/node/operator/config";
import { Settings } from "@quorate/protocol";
import type { ZodType } from "zod";
import type { Files } from "./folder.ts";
import { keyTable } from "./keys.ts";
import { anchor, blocks, code, codeBlock, page, table } from "./markdown.ts";
import { shapeOf } from "./shapes.ts";
import { commentOn, findComment } from "./source.ts";

/** `schema` holds one schema, under the name that it has in `source`. */
type Section = { title: string; schema: Record<string, ZodType>; source: string; closed?: string[] };

const sections: Section[] = [
  {
    title: "node.yaml",
    schema: { NodeConfig },
    source: "node/src/operator/config.ts",
    closed: ["settings", "models", "tools", "web", "browser"],
  },
  { title: "Network settings", schema: { Settings }, source: "protocol/src/network/settings.ts" },
  { title: "models.json", schema: { ModelsConfig }, source: "home/src/settings/models.ts" },
  { title: "tools.json", schema: { ToolsConfig }, source: "home/src/settings/tool-servers.ts" },
  { title: "web.json", schema: { WebConfig }, source: "home/src/settings/web.ts" },
  { title: "browser.json", schema: { BrowserFile }, source: "home/src/settings/browser.ts" },
  { title: "webhooks.json", schema: { WebhooksFile }, source: "home/src/webhooks.ts" },
  {
    title: "network.json",
    schema: { NetworkConfig },
    source: "home/src/config.ts",
    closed: ["deployment", "settings"],
  },
];

function describeSection({ title, schema, source, closed }: Section): string[] {
  return Object.entries(schema).map(([name, it]) => {
    const { text, tags } = commentOn(`packages/${source}`, name);
    return blocks(
      `## ${title}`,
      text,
      tags.example && codeBlock("yaml", tags.example),
      keyTable(shapeOf(it), { closed }),
    );
  });
}

/** The paths that have a doc comment are those that an operator needs to know. */
function describeHome(): string {
  const rows = Object.entries(paths).flatMap(([name, pathIn]) => {
    const comment = findComment("packages/home/src/files.ts", name);
    return comment ? [[code(pathIn("", "")), comment.text]] : [];
  });
  return table(["Path", "Holds"], rows);
}

export async function nodeConfigFiles(): Promise<Files> {
  const contents = sections.map(({ title }) => `[${title}](${anchor(title)})`).join(", ");
  return {
    "node-config.md": page(
      "A node's config",
      `This page covers ${contents}, and [the rest of the home](#the-home). Environment variables are in [the command line](cli.md#environment).`,
      ...sections.flatMap(describeSection),
      "## The home",
      describeHome(),
    ),
  };
}
