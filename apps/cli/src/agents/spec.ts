import type { Home } from "@quorate/home/open";
import { quote } from "@quorate/home/parse/typed";
import type { AddressBook, Agent, Definition, Role } from "@quorate/protocol";
import type { Policy } from "@quorate/sdk";
import { toolNames } from "@quorate/tools";
import type { Address } from "viem";
import { resolveAddressBook } from "./address-book.ts";
import { resolveCalls, warningsOf } from "./calls.ts";
import { checkCustomTools } from "./custom-tools.ts";
import { resolveCommittee, resolveDefinition } from "./definition.ts";
import type { AgentFile } from "./file.ts";
import { resolveHuman, resolvePolicy } from "./policy.ts";
import { warningsOfPrice } from "./price.ts";
import { rememberTriggers, warningsOfTriggers } from "./triggers.ts";

/** An agent as its file would have it, with everything looked up and checked. */
export type AgentSpec = {
  label: string;
  role: Role;
  description: string;
  /** A clone's human agent. */
  human: Agent | undefined;
  /** A human agent has none, and committee 0. */
  definition: Definition | undefined;
  committeeId: number;
  policy: Policy;
  addressBook: AddressBook | undefined;
  warnings: string[];
};

export async function humanOf(
  home: Home,
  { fields: { speaksFor }, source }: AgentFile,
): Promise<Agent | undefined> {
  return speaksFor ? source.at(["speaksFor"], () => resolveHuman(home, speaksFor)) : undefined;
}

export async function resolveSpec(
  home: Home,
  file: AgentFile,
  creator: Address,
  owner = creator,
  agent?: Agent,
): Promise<AgentSpec> {
  const { name: label, role, description } = file.fields;
  const human = await humanOf(home, file);
  const addressBook = await resolveAddressBook(home, file);
  const names = { book: addressBook, owner };
  const policy = await resolvePolicy(home, file, names);
  if (human && policy.approver !== 0 && policy.approver !== human.agentId) {
    const message = `A clone's approver is its own human agent or its owner. Write ${human.label}, or remove the line.`;
    throw file.source.errorAt(["policy", "approver"], message);
  }
  const common = { label, role, description, human, policy, addressBook };
  if (role === "human") return { ...common, definition: undefined, committeeId: 0, warnings: [] };
  checkTools(file);
  const definition = await resolveDefinition(home, file, creator, names, agent);
  rememberTriggers(home, definition);
  return {
    ...common,
    definition,
    committeeId: await resolveCommittee(home, file),
    warnings: [
      ...checkLobe(file),
      ...checkScope(definition, role),
      ...warningsOfPrice(definition),
      ...warningsOfTriggers(definition, names),
      ...warningsOf(await resolveCalls(home, file)),
      ...(await checkCustomTools(home, file, definition)),
    ],
  };
}

/** An executor's operator may add lobes, so one that is unknown here is refused only if it claims to be built in. */
function checkLobe({ fields: { lobe }, source }: AgentFile): string[] {
  if (lobe === undefined || lobe === "builtin:rules") return [];
  if (lobe.startsWith("builtin:")) {
    throw source.errorAt(["lobe"], `${quote(lobe)} is not a built-in lobe. Write builtin:rules.`);
  }
  if (/^(openai|anthropic|ollama|local):/.test(lobe)) return [];
  return [`The lobe ${quote(lobe)} is not built in. The agent answers only if its executors provide it.`];
}

/** `scope: session` is no help: any asker can name any session. A public agent has nothing to keep apart. */
function checkScope({ askers, memory, public: isPublic }: Definition, role: Role): string[] {
  if (askers !== "anyone" || memory.scope === "asker" || isPublic) return [];
  const fix =
    role === "clone" ? 'List its "askers".' : 'Write "memory: { scope: asker }" to keep them apart.';
  return [`Anyone may ask this agent, and it may repeat to one asker what another has said. ${fix}`];
}

function checkTools({ fields: { tools = [] }, source }: AgentFile): void {
  for (const [index, tool] of tools.entries()) {
    if (toolNames.includes(tool)) continue;
    throw source.errorAt(
      ["tools", index],
      `${quote(tool)} is not a tool. Use any of: ${toolNames.join(", ")}.`,
    );
  }
}
