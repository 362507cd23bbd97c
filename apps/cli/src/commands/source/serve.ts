import { createLogger, listen } from "@quorate/host";
import { openHome, watchBlocks } from "../../home/open.ts";
import { parsePort, stayUp } from "../../network/foreground.ts";
import { readSources } from "../../sources/catalog.ts";
import { serveSources } from "../../sources/server.ts";
import type { Context, Input } from "../command.ts";

const DEFAULT_PORT = "4790";

export async function run(
  context: Context,
  { options: { port = DEFAULT_PORT, host = "127.0.0.1" } }: Input<[], { port?: string; host?: string }>,
): Promise<void> {
  const { folder, connection, config } = await openHome(context);
  const blocks = watchBlocks({ connection, config });
  const log = createLogger("info", process.stderr);
  const { address, routes } = await serveSources(folder, { connection, blocks, log });
  const server = await listen({ port: parsePort(port), host });
  try {
    server.serve(routes);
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
    await server.close();
  }
}
