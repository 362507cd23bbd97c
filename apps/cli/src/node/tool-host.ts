import { createToolServers, type ToolHost } from "@quorate/tools";
import { readToolServers } from "../home/tool-servers.ts";
import { sourceUrlOf } from "../sources/server.ts";
import type { Site } from "./site.ts";

/** What the operator's config lets tools reach. */
export function openToolHost({ home, config }: Site, cleanUp: AsyncDisposableStack): ToolHost {
  const listed = new Map(
    Object.entries(config.sourceServers ?? {}).map(([key, url]) => [key.toLowerCase(), url]),
  );
  return {
    sourceUrl: (server) => listed.get(server.toLowerCase()) ?? sourceUrlOf(home, server),
    toolServers: cleanUp.adopt(createToolServers(readToolServers(home, process.env)), (it) => it.close()),
  };
}
