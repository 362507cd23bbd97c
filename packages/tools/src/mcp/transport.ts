// All that needs the MCP SDK, which loads when a node first reaches a server.
import {
  type CallToolRequestParams,
  type CallToolResult,
  Client,
  type Tool as Listed,
  ProtocolError,
  ProtocolErrorCode,
  type RequestOptions,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { ToolServer } from "./config.ts";

const MAX_MESSAGE_BYTES = 4 * 2 ** 20;

// A process between the node and the server. Its input closes however the node ends, SIGKILL included, and it
// then kills the server's process group, with whatever the server started.
const TETHER = `
const [command, ...args] = process.argv.slice(1);
const child = require("node:child_process").spawn(command, args, { detached: true, stdio: ["pipe", 1, 2] });
const kill = () => { try { process.kill(-child.pid, "SIGKILL"); } finally { process.exit(); } };
const stop = () => { child.stdin.end(); setTimeout(kill, 1000); };
child.on("exit", kill).on("error", kill).stdin.on("error", stop);
process.stdin.on("close", stop).pipe(child.stdin);
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);`;

/** A connection to one server. Nothing connects until `open`. */
export type Link = {
  open(options: RequestOptions): Promise<void>;
  list(options: RequestOptions): Promise<Listed[]>;
  call(listed: Listed, params: CallToolRequestParams, options: RequestOptions): Promise<CallToolResult>;
  close(): Promise<void>;
};

export function createLink(server: ToolServer): Link {
  const transport = transportTo(server);
  // It declares no capability, so a server can ask this node for nothing. Over stdio, negotiating a version
  // would start the server twice.
  const client = new Client(
    { name: "quorate", version: "1" },
    { versionNegotiation: { mode: "url" in server ? "auto" : "legacy" } },
  );
  return {
    open: (options) => client.connect(transport, options),
    list: async (options) => (await client.listTools(undefined, { ...options, cacheMode: "bypass" })).tools,
    // The definition's contract is the one that counts, so the server's own schema is never compiled.
    call: ({ outputSchema: _, ...toolDefinition }, params, options) =>
      client.callTool(params, { ...options, toolDefinition }).catch((error) => {
        if (!(error instanceof ProtocolError && error.code === ProtocolErrorCode.InvalidParams)) throw error;
        return { isError: true, content: [{ type: "text", text: error.message }] };
      }),
    close: () => transport.close(),
  };
}

function transportTo(server: ToolServer): Transport {
  if ("url" in server) {
    const headers = server.token === undefined ? undefined : { authorization: `Bearer ${server.token}` };
    return new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers },
      fetch: bounded,
    });
  }
  const { command, args = [], env, secrets, cwd } = server;
  // On Windows, Node puts its children in a job that ends with it.
  const program =
    process.platform === "win32"
      ? { command, args: [...args] }
      : { command: process.execPath, args: ["-e", TETHER, "--", command, ...args] };
  // The SDK adds only PATH, HOME and the like. What a server logs may hold its secrets or a source's text.
  const rest = {
    env: { ...env, ...secrets },
    cwd,
    stderr: "ignore",
    maxBufferSize: MAX_MESSAGE_BYTES,
  } as const;
  return new StdioClientTransport({ ...program, ...rest });
}

async function bounded(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: "error" });
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > MAX_MESSAGE_BYTES) throw new RangeError("The reply is too large.");
      controller.enqueue(chunk);
    },
  });
  return response.body ? new Response(response.body.pipeThrough(counter), response) : response;
}
