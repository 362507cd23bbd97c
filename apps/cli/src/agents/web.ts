import type { AgentFile } from "./file.ts";

/** A file's `web`, as its definition takes it. */
export function resolveSites({ fields: { web = [], tools = [] }, source }: AgentFile): object[] | undefined {
  if (tools.includes("web") && web.length === 0) {
    const message = 'The "web" tool reads only listed hosts. List them under "web".';
    throw source.errorAt(["tools", tools.indexOf("web")], message);
  }
  if (web.length === 0) return undefined;
  if (!tools.includes("web"))
    throw source.errorAt(["web"], 'Hosts are read with the "web" tool. Add it to "tools".');
  return web;
}
