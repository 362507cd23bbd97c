import { browserOnDemand } from "@quorate/home/settings/browser";
import { readToolServers } from "@quorate/home/settings/tool-servers";
import { readWebSettings, webOnDemand } from "@quorate/home/settings/web";
import { sourceUrlOf } from "@quorate/home/sources/server";
import { createToolServers, type ToolHost } from "@quorate/tools";
import type { Address } from "viem";
import type { OperatorContext } from "./context.ts";

export function toolServersOf({ home, config }: OperatorContext): ReturnType<typeof readToolServers> {
  return readToolServers(home, process.env, config.tools);
}

/** What the operator's config lets tools reach. `own` is this node's source server, if it runs one. */
export function openToolHost(
  context: OperatorContext,
  own: { address: Address; url: string } | undefined,
  cleanUp: AsyncDisposableStack,
): ToolHost {
  const entries = Object.entries({ ...(own && { [own.address]: own.url }), ...context.config.sourceServers });
  const listed = new Map(entries.map(([key, url]) => [key.toLowerCase(), url]));
  return {
    sourceUrl: (server) => listed.get(server.toLowerCase()) ?? sourceUrlOf(context.home, server),
    browser: browserOnDemand(context.home, process.env, context.config.browser),
    web: webOnDemand(readWebSettings(context.home, process.env, context.config.web)),
    toolServers: cleanUp.adopt(createToolServers(toolServersOf(context)), (it) => it.close()),
  };
}
