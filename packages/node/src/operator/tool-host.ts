import { browserOnDemand } from "@quorate/home/settings/browser";
import { readToolServers } from "@quorate/home/settings/tool-servers";
import { readWebSettings, webOnDemand } from "@quorate/home/settings/web";
import { sourceUrlOf } from "@quorate/home/sources/server";
import { createToolServers, type ToolHost } from "@quorate/tools";
import type { Address } from "viem";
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
