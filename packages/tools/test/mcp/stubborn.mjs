// A server that says what it was started with, and does not end when its input does.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

setInterval(() => {}, 1_000);
serveStdio(() => {
  const server = new McpServer({ name: "stubborn", version: "1" });
  server.registerTool("about", { annotations: { readOnlyHint: true } }, () => ({
    content: [],
    structuredContent: { pid: process.pid, variables: Object.keys(process.env) },
  }));
  return server;
});
