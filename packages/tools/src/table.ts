import type { Definition, Request } from "@quorate/protocol";
import { browserTool } from "./browser/tool.ts";
import { chainQuery } from "./chain-query/index.ts";
import { introduceDecision } from "./decision/introduce.ts";
import { replyDecision } from "./decision/reply.ts";
import { buyTool } from "./directives/buy.ts";
import { bindSession, forget, remember } from "./directives/memory.ts";
import { ask, propose } from "./directives/requests.ts";
import { standingOrderOf, standingOrderTools } from "./directives/standing-order.ts";
import { customTool } from "./mcp/tool.ts";
import { listMessages, readAuthorizedMessage, readSource } from "./sources/index.ts";
import type { Tool } from "./tool.ts";
import { webTool } from "./web.ts";

/** Each name that a definition's `tools` may list, and the tools that it gives a lobe for a request. */
const table = new Map<string, (request: Request, definition: Definition) => Tool[]>([
  ["chain_query", () => [chainQuery]],
  ["decision", ({ proposal }) => (proposal ? [introduceDecision, replyDecision] : [propose])],
  ["read_authorized_message", () => [readAuthorizedMessage]],
  ["read_source", () => [readSource]],
  ["list_messages", () => [listMessages]],
  ["ask", () => [ask]],
  ["browser", (_request, { browser }) => (browser ? [browserTool(browser)] : [])],
  ["web", (_request, definition) => [webTool(definition)]],
]);

/** The names that a definition's `tools` may list. */
export const toolNames: readonly string[] = [...table.keys()];

/**
 * A lobe gets the tools that its agent lists. It also gets `buy` if the agent has `purchases`, `remember` if
 * `memory.recall` is above 0, and `forget`. For a proposal or a payer's question, it gets none that gives a directive.
 */
export function toolsFor(definition: Definition, request: Request): Tool[] {
  const order = standingOrderOf(request);
  if (order) return standingOrderTools(order);
  const listed = [
    ...[...new Set(definition.tools)].flatMap((name) => table.get(name)?.(request, definition) ?? []),
    ...(definition.purchases ? [buyTool(definition)] : []),
    ...(definition.customTools ?? []).map(customTool),
  ];
  // A verdict is all that a proposal's run may leave behind, since its executors agree on nothing else.
  if (request.proposal) return listed.filter(({ sideEffects }) => sideEffects !== "directive");
  // A payer's words start nothing: no proposal, and no request that another agent could act on.
  if (request.payer) return listed.filter(({ sideEffects }) => sideEffects !== "directive");
  const isUnbound = request.turn?.key === "expert-context-not-found";
  return [
    ...listed,
    ...(definition.memory.recall > 0 ? [remember] : []),
    forget,
    ...(isUnbound ? [bindSession] : []),
  ];
}

/** The tools that a lobe may call for a question or for a proposal. */
export function allToolsOf(definition: Definition): Tool[] {
  const kinds = [{ proposal: {} }, {}] as Request[];
  const tools = kinds.flatMap((request) => toolsFor(definition, request));
  return [...new Map(tools.map((tool) => [tool.name, tool])).values()];
}

/** The names in a definition's `tools` that this version does not have. */
export function unknownTools(definition: Definition): string[] {
  return definition.tools.filter((name) => !table.has(name));
}
