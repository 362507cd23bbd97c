import { createToolServers, type ToolHost } from "@quorate/tools";
import type { Address } from "viem";
import { browserOnDemand } from "../home/browser.ts";
import { readToolServers } from "../home/tool-servers.ts";
import { readWebSettings, webOnDemand } from "../home/web.ts";
import { sourceUrlOf } from "../sources/server.ts";
import type { Site } from "./site.ts";

export function toolServersOf({ home, config }: Site): ReturnType<typeof readToolServers> {
  return readToolServers(home, process.env, config.tools);
}

/** What the operator's config lets tools reach. `own` is this node's source server, if it runs one. */
export function openToolHost(
  site: Site,
  own: { address: Address; url: string } | undefined,
  cleanUp: AsyncDisposableStack,
): ToolHost {
  const entries = Object.entries({ ...(own && { [own.address]: own.url }), ...site.config.sourceServers });
  const listed = new Map(entries.map(([key, url]) => [key.toLowerCase(), url]));
  return {
    sourceUrl: (server) => listed.get(server.toLowerCase()) ?? sourceUrlOf(site.home, server),
    browser: browserOnDemand(site.home, process.env, site.config.browser),
    web: webOnDemand(readWebSettings(site.home, process.env, site.config.web)),
    toolServers: cleanUp.adopt(createToolServers(toolServersOf(site)), (it) => it.close()),
  };
}
