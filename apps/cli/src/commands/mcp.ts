import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { describeError, isQuorateError, toJson } from "@quorate/protocol";
import manifest from "../../package.json" with { type: "json" };
import { offered } from "../mcp/tools.ts";
import { createOutput, neutralize } from "../output/terminal.ts";
import type { Context } from "./command.ts";

/** Clients give up on a call after a minute of silence, and an agent may take five. */
const PROGRESS_MS = 10_000;

function resultOf(value: unknown): CallToolResult {
  const json = toJson(value);
  return {
    content: [{ type: "text", text: neutralize(JSON.stringify(json)) }],
    structuredContent: Object(json),
  };
}

async function answer({ mcpReq }: ServerContext, work: Promise<unknown>): Promise<CallToolResult> {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  const timer = setInterval(() => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message: "Waiting for the agent's committee." };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => clearInterval(timer));
  }, PROGRESS_MS);
  try {
    return resultOf(await work);
  } catch (error) {
    const code = isQuorateError(error) ? error.code : "internal";
    return { ...resultOf({ error: { code, message: describeError(error) } }), isError: true };
  } finally {
    clearInterval(timer);
  }
}

/** The home is opened for each call, so a client may start this before the network is up. */
export async function run(given: Context): Promise<void> {
  // Standard output carries the protocol, and this way a command's progress goes to standard error.
  const context = { ...given, output: createOutput(true, process) };
  serveStdio(() => {
    const server = new McpServer({ name: "quorate", version: manifest.version });
    for (const [name, { run, ...config }] of Object.entries(offered)) {
      server.registerTool(name, config, (input, call) => answer(call, run(context, input)));
    }
    return server;
  });
}
