import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { createToolServers } from "../../src/index.ts";

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const REFERENCE = here("../../node_modules/@modelcontextprotocol/server-everything/dist/index.js");

export const referenceOverStdio = { command: process.execPath, args: [REFERENCE, "stdio"], seconds: 90 };

export async function startReferenceOverHttp() {
  const execArgv = ["--import", new URL("loopback.mjs", import.meta.url).href];
  const child = fork(REFERENCE, ["streamableHttp"], {
    execArgv,
    env: {},
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const [port] = await once(child, "message");
  return { url: `http://127.0.0.1:${port}/mcp`, stop: () => child.kill("SIGKILL") };
}

export function serversFor(config) {
  const servers = createToolServers(config);
  onTestFinished(() => servers.close());
  return servers;
}

/** A server with one read-only tool, `rate`. `answer` may be replaced, and `headers` are the last call's. */
export async function startOwnServer(answer) {
  const own = { answer };
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "own", version: "1" });
    const config = { inputSchema: z.looseObject({}), annotations: own.annotations ?? { readOnlyHint: true } };
    server.registerTool("rate", config, (input, { mcpReq }) =>
      own.answer({ tool: "rate", input, meta: mcpReq._meta }),
    );
    return server;
  });
  const http = createServer(async (request, response) => {
    const { method, headers } = request;
    own.headers = headers;
    const body = method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    const reply = await handler.fetch(new Request(own.url, { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    Readable.from(reply.body ?? []).pipe(response);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const stop = () => void http.close().closeAllConnections();
  onTestFinished(stop);
  return Object.assign(own, { url: `http://127.0.0.1:${http.address().port}/mcp`, stop });
}
