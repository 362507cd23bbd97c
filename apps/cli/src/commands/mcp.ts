import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { errorJson, toJson } from "@quorate/protocol";
import manifest from "../../package.json" with { type: "json" };
import { limitMessages } from "../mcp/limit.ts";
import { offered } from "../mcp/tools.ts";
import { createOutput, neutralize } from "../output/terminal.ts";
import type { Context } from "./command.ts";
import { type InFlight, trackInFlight } from "./in-flight.ts";

/** Clients give up on a call after a minute of silence, and an agent may take five. */
const PROGRESS_MS = 10_000;

function resultOf(value: unknown): CallToolResult {
  const json = toJson(value);
  return {
    content: [{ type: "text", text: neutralize(JSON.stringify(json)) }],
    structuredContent: Object(json),
  };
}

async function answer(
  { mcpReq }: ServerContext,
  work: (note: InFlight["note"]) => Promise<unknown>,
): Promise<CallToolResult> {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  const timer = setInterval(() => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message: "Waiting for the agent's committee." };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => clearInterval(timer));
  }, PROGRESS_MS);
  const { note, explain } = trackInFlight();
  try {
    return resultOf(await work(note));
  } catch (error) {
    return { ...resultOf({ error: errorJson(await explain(error)) }), isError: true };
  } finally {
    clearInterval(timer);
  }
}

/** The home is opened for each call, so a client may start this before the network is up. */
export async function run({ folder, as }: Context): Promise<void> {
  // Standard output carries the protocol, and this way progress goes to standard error.
  const { progress } = createOutput(true, process);
  const input = process.stdin.pipe(
    limitMessages((error) => process.stdout.write(`${JSON.stringify(error)}\n`)),
  );
  const transport = new StdioServerTransport(input, process.stdout);
  const createServer = (): McpServer => {
    const server = new McpServer({ name: "quorate", version: manifest.version });
    for (const [name, { run, ...config }] of Object.entries(offered)) {
      server.registerTool(name, config, (input, call) =>
        answer(call, (note) => run({ folder, as, progress, note }, input)),
      );
    }
    return server;
  };
  serveStdio(createServer, { transport });
}
