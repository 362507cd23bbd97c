// Where a request's text came from, and whom its answer will reach.
import type { Address, Hash } from "viem";
import type { Agent } from "../agents/agent.ts";
import { nameOfCustomTool } from "../agents/custom-tool.ts";
import { type Definition, includes } from "../agents/definition.ts";
import { hashJson } from "../base/encoding.ts";
import type { Request } from "../requests/request.ts";
import { BROWSER_TOOL } from "../tools/browser.ts";
import type { Principal } from "../tools/call.ts";
import type { Header } from "./header.ts";

/** The names of an agent's tools whose results nobody can check. */
export function unverifiedToolsOf({ customTools = [], browser }: Definition): string[] {
  return customTools
    .filter(({ verification }) => verification === "unverified")
    .map(nameOfCustomTool)
    .concat(browser?.attestation === "none" ? BROWSER_TOOL : []);
}

/**
 * Whether a request's text is, or was made from, something that this agent's committee could not check. That
 * includes another agent's reply or question, which one of that agent's executors worded.
 */
export function isUnverified({ origin, proposal, turn }: Request): boolean {
  if (origin.kind === "reply" || (origin.kind === "directive" && !proposal)) return true;
  return proposal?.unverified === true || turn?.unverified === true;
}

/** Those besides its asker for whom a request is made. The answer finds its way back to each of them. */
export function onBehalfOf({ agentId, payer, origin, turn }: Request): Principal[] {
  if (payer) return [[payer]];
  if (origin.kind !== "directive" && origin.kind !== "reply") return turn?.askers ?? [];
  const { header, part } = origin.cause;
  const { directive } = part.call;
  const earlier = (directive?.type === "request" && directive.onBehalfOf) || [];
  return header.job.agentId === agentId ? earlier : [[header.asker], ...earlier];
}

/** Whether someone may speak to an agent in a team. A proposer who is listed by name gives its orders there. */
export function mayAsk({ owner }: Agent, { askers, proposers }: Definition, principal: Principal): boolean {
  return principal.some(
    (account) =>
      account === owner ||
      includes(askers, account) ||
      (proposers !== "anyone" && proposers.includes(account)),
  );
}

/**
 * The first of those for whom a request is made that a grant to `askers` does not cover. The agent's owner and
 * readers can read its records anyway.
 */
export function uncoveredIn(
  { agent, definition, request }: { agent: Agent; definition: Definition; request: Request },
  askers: readonly Address[] | "agent",
): Address | undefined {
  const isCovered = (account: Address): boolean =>
    [agent.owner, agent.account].includes(account) ||
    includes(definition.readers, account) ||
    (askers === "agent" ? mayAsk(agent, definition, [account]) : askers.includes(account));
  return onBehalfOf(request).find((principal) => !principal.some(isCovered))?.[0];
}

/**
 * What `memory.scope: asker` files a request under, if not its asker's address. An agent or an orchestrator asks
 * for many people, so each asker of that agent, each team session and each payer's session has a scope of its own.
 */
export function relayedScopeOf({ agentId, asker, payer, session, origin, turn }: Request): Hash | undefined {
  if (payer) return hashJson("payer-scope", [asker, payer, session]);
  if (turn) return hashJson("asker-scope", [asker, session]);
  if (origin.kind !== "directive" && origin.kind !== "reply") return undefined;
  const { header } = origin.cause;
  if (header.job.agentId === agentId) return header.relayedScope;
  return hashJson("asker-scope", [asker, askerScopeOf(header)]);
}

/** With `memory.scope: asker`, a request is shown only the interactions for which this is the same. */
export function askerScopeOf({
  asker,
  relayedScope,
}: Pick<Header, "asker" | "relayedScope">): Address | Hash {
  return relayedScope ?? asker;
}
