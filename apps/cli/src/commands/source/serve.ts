import { openHome, watchBlocks } from "@quorate/home/open";
import { parsePort } from "@quorate/home/parse/port";
import { readSources } from "@quorate/home/sources/catalog";
import { openSources } from "@quorate/home/sources/server";
import { createLogger, listen } from "@quorate/host";
import { EVERYONE, startNode } from "@quorate/node";
import { stayUp } from "../../foreground.ts";
import type { Context, Input } from "../command.ts";

const DEFAULT_PORT = "4790";

export async function run(
  context: Context,
  { options: { port = DEFAULT_PORT, host = "127.0.0.1" } }: Input<[], { port?: string; host?: string }>,
): Promise<void> {
  const { folder, connection, config } = await openHome(context);
  const blocks = watchBlocks({ connection, config });
  const log = createLogger("info", process.stderr);
  const own = await openSources(folder, connection.deployment);
  const server = await listen({ port: parsePort(port), host });
  const { settings } = config;
  const node = await startNode({ connection, settings, blocks, log, serve: EVERYONE, server, sources: own });
  try {
    const { address } = own.account;
    const { url } = server;
    const sources = readSources(folder).map(({ id }) => id);
    await stayUp({}, () =>
      context.output.result({ ready: true, url, server: address, sources }, [
        `Serving ${sources.join(", ") || "no source yet"} at ${url}. Ctrl-C stops it.`,
        "Each executor's operator adds this to `sourceServers`, with the URL at which they reach it:",
        `  "${address}": "${url}"`,
      ]),
    );
  } finally {
    await node.stop();
  }
}
