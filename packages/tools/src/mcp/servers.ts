import type { CallToolResult, Tool as Listed, RequestOptions } from "@modelcontextprotocol/client";
import { type CustomTool, QuorateError, TOOL_OCCASION_KEY, type ToolOccasion } from "@quorate/protocol";
import type { ToolServer, UnusableToolServer } from "./config.ts";
import type { Link } from "./transport.ts";

// No error here repeats a server's words or address. They may hold a secret or a source's text, and an error
// reaches logs and askers.

const DEFAULT_SECONDS = 20;
/** A shorter value would turn up in results by chance. */
const SHORTEST_SECRET = 8;

type Named = Pick<CustomTool, "server" | "tool">;

/** A node's MCP servers. Each throws `refused` for a tool that it will not run, and else `unavailable`. */
export type ToolServers = {
  /** Resolves if `call` would run the tool. */
  require(tool: Named): Promise<void>;
  call(tool: Named, input: unknown, occasion: ToolOccasion): Promise<CallToolResult>;
  /** Ends every server that was started. */
  close(): Promise<void>;
};

/** A server starts, or is connected to, when it is first needed, and again after it has failed. */
export function createToolServers(
  config: Readonly<Record<string, ToolServer | UnusableToolServer>>,
): ToolServers {
  const servers = new Map(Object.entries(config));
  const links = new Map<string, { link: Link; opened: Promise<void> }>();
  const closing = new Set<Promise<unknown>>();
  const closed = new AbortController();

  function serverOf({ server: name, tool }: Named): ToolServer {
    const server = servers.get(name);
    if (!server)
      throw refused(
        `This node has no tool server "${name}". Its operator must add it to tools.json and restart.`,
      );
    if ("problem" in server) throw refused(server.problem);
    if (server.tools?.includes(tool) ?? true) return server;
    throw refused(`This node does not allow "${tool}" of "${name}". Its operator can list it in tools.json.`);
  }

  function drop(name: string, link: Link): void {
    if (links.get(name)?.link !== link) return;
    links.delete(name);
    const done: Promise<unknown> = Promise.allSettled([link.close()]).then(() => closing.delete(done));
    closing.add(done);
  }

  async function list(name: string, server: ToolServer, options: RequestOptions): Promise<[Link, Listed[]]> {
    const { createLink } = await import("./transport.ts");
    options.signal?.throwIfAborted();
    const known = links.get(name);
    const link = known?.link ?? createLink(server);
    const opened = known?.opened ?? link.open(options);
    links.set(name, { link, opened });
    let wasOpen = false;
    try {
      await opened;
      wasOpen = known !== undefined;
      return [link, await link.list(options)];
    } catch (error) {
      drop(name, link);
      // The server may have restarted since it was last used.
      if (wasOpen) return list(name, server, options);
      throw error;
    }
  }

  /** The list is read before every call, since a server can change what a tool does. */
  async function use<Result>(
    named: Named,
    action: (link: Link, listed: Listed, options: RequestOptions) => Promise<Result>,
  ): Promise<Result> {
    const { server: name, tool } = named;
    const server = serverOf(named);
    const { seconds = DEFAULT_SECONDS } = server;
    const timeLimit = AbortSignal.timeout(Math.ceil(seconds * 1_000));
    const options = { signal: AbortSignal.any([timeLimit, closed.signal]), timeout: seconds * 2_000 };
    const fail = (cause: unknown): never => {
      const problem = timeLimit.aborted
        ? `did not answer in ${seconds} s`
        : "failed, or could not be reached";
      const message = `The tool server "${name}" ${problem}. Its operator must check it, and its entry in tools.json.`;
      throw new QuorateError("unavailable", message, { cause });
    };

    const [link, tools] = await list(name, server, options).catch(fail);
    const listed = tools.find((it) => it.name === tool);
    if (!listed) throw refused(`The tool server "${name}" has no tool "${tool}". Check the name.`);
    if (listed.annotations?.readOnlyHint !== true) {
      throw refused(
        `"${tool}" of "${name}" does not declare itself read-only. Use a tool with readOnlyHint.`,
      );
    }
    return action(link, listed, options).catch(fail);
  }

  return {
    require: (tool) => use(tool, async () => {}),
    async call(tool, input, occasion) {
      const params = { name: tool.tool, arguments: Object(input), _meta: { [TOOL_OCCASION_KEY]: occasion } };
      const result = await use(tool, (link, listed, options) => link.call(listed, params, options));
      if (!holdsSecret(result, serverOf(tool))) return result;
      throw refused(`"${tool.tool}" of "${tool.server}" gave back its server's secret. Use another tool.`);
    },
    async close() {
      closed.abort();
      for (const [name, { link }] of links) drop(name, link);
      await Promise.all(closing);
    },
  };
}

function refused(message: string): QuorateError {
  return new QuorateError("refused", message);
}

function holdsSecret(result: CallToolResult, server: ToolServer): boolean {
  const secrets = "url" in server ? [server.token ?? ""] : Object.values(server.secrets ?? {});
  const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);
  const text = JSON.stringify(result);
  // Text content is often JSON itself, and so is escaped twice.
  return secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .some((secret) => text.includes(escaped(secret)) || text.includes(escaped(escaped(secret))));
}
