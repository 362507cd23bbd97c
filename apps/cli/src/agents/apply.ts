import { withLock } from "@quorate/home/lock";
import type { Home } from "@quorate/home/open";
import {
  type Agent,
  type Definition,
  hashAddressBook,
  hashDefinition,
  isQuorateError,
  QuorateError,
  sameJson,
} from "@quorate/protocol";
import {
  createNodeClient,
  getAgent,
  getDefinition,
  getPolicy,
  mintTransaction,
  publishAddressBook,
  publishDefinition,
  publishDefinitionTransaction,
  resolveAgent,
  setDefinitionTransaction,
  setDescriptionTransaction,
  setPolicyTransaction,
  type Transaction,
} from "@quorate/sdk";
import { getPublishedDefinition, withoutRunCalls } from "@quorate/sdk/internal";
import { type Address, zeroHash } from "viem";
import { findAddressBook } from "../input/payee.ts";
import type { AgentFile } from "./file.ts";
import { needsDefinition } from "./inheritance.ts";
import { alignListing } from "./listing.ts";
import { type Outcome, submit } from "./owner.ts";
import { noPolicy } from "./policy.ts";
import { noteApplied, type PolicyChange } from "./policy-changes.ts";
import { type AgentSpec, humanOf, resolveSpec } from "./spec.ts";

// Both commands compare the file with the chain and send only the difference, so a rerun finishes the job.

/** `agent` is missing only when the mint itself is left unsigned. */
export type Applied = Outcome & { agent: Agent | undefined; spec: AgentSpec };

/** Each runs before anything is sent. */
type Reviews = {
  /** `isBought` marks the first time since a transfer. */
  beforeRedefining?(change: { agent: Agent; definition: Definition; isBought: boolean }): Promise<void>;
  beforeSettingPolicy?(change: PolicyChange): Promise<void>;
};

/** By full name, since a label of digits would read as an ID. */
function findAgent({ connection }: Home, label: string): Promise<Agent | undefined> {
  return resolveAgent(connection, `${label}.${connection.deployment.parentName}`).catch((error) => {
    if (isQuorateError(error, "not_found")) return undefined;
    throw error;
  });
}

export function createAgent(
  home: Home,
  file: AgentFile,
  options: { owner?: Address | undefined; unsigned: boolean },
): Promise<Applied> {
  return withLock(home.folder, `agent-${file.fields.name}`, async () => {
    const { unsigned } = options;
    const human = await humanOf(home, file);
    const owner = options.owner ?? home.signer(human?.owner).address;
    const creator = home.signer(owner).address;
    let agent = await findAgent(home, file.fields.name);
    const spec = await resolveSpec(home, file, creator, owner, agent);

    let minted: Outcome = { sent: [], unsigned: [] };
    if (agent) await requireSameAgent(home, { agent, spec, owner });
    else {
      // A clone's consent is its human's holder sending the mint.
      const from = human?.owner ?? (unsigned ? owner : creator);
      minted = await submit(home, { from, transactions: [mintOf(home, spec, owner)], unsigned });
      agent = await findAgent(home, spec.label);
      if (!agent && minted.sent[0]) {
        throw new QuorateError(
          "unavailable",
          `${spec.label} was minted in ${minted.sent[0].txHash}, but the RPC does not show it yet. Run the command again to finish.`,
        );
      }
      if (!agent) return { ...minted, agent, spec };
    }
    const rest = await align(home, {
      agent,
      spec,
      unsigned: unsigned || creator !== owner,
      publish: !unsigned,
    });
    return { ...rest, sent: [...minted.sent, ...rest.sent] };
  });
}

export function updateAgent(
  home: Home,
  file: AgentFile,
  { unsigned, ...reviews }: { unsigned: boolean } & Reviews,
): Promise<Applied> {
  const { fields, source } = file;
  return withLock(home.folder, `agent-${fields.name}`, async () => {
    const agent = await findAgent(home, fields.name);
    if (!agent) {
      throw new QuorateError(
        "not_found",
        `There is no agent "${fields.name}". Check the name, or use: quorate agent create`,
      );
    }
    if (agent.role !== fields.role) {
      throw source.errorAt(
        ["role"],
        `A role is fixed at mint. Write "role: ${agent.role}", or create a new agent.`,
      );
    }
    const spec = await resolveSpec(home, file, home.signer(agent.owner).address, agent.owner, agent);
    if (agent.speaksFor !== (spec.human?.agentId ?? 0)) {
      throw source.errorAt(
        ["speaksFor"],
        `This clone speaks for agent ${agent.speaksFor}, which is fixed at mint. Name that agent, or create a new clone.`,
      );
    }
    if (fields.committee !== undefined && agent.committeeId !== spec.committeeId) {
      const message = `Another committee would not have this agent's history. Write "committee: ${agent.committeeId}", or change it with: quorate agent move`;
      throw source.errorAt(["committee"], message);
    }
    return align(home, {
      agent,
      spec: await keepBookSalt(home, agent, await keepSalt(home, agent, spec)),
      unsigned,
      publish: !unsigned,
      ...reviews,
    });
  });
}

function mintOf({ connection }: Home, spec: AgentSpec, owner: Address): Transaction {
  const { label, role, description, committeeId, definition, human } = spec;
  const definitionHash = definition ? hashDefinition(definition) : zeroHash;
  return mintTransaction(connection, {
    owner,
    label,
    role,
    description,
    committeeId,
    definitionHash,
    speaksFor: human?.agentId ?? 0,
  });
}

function isDefinedAs(agent: Agent, { definition }: AgentSpec): boolean {
  return !definition || hashDefinition(definition) === agent.definitionHash;
}

/** A name that is taken may be an earlier run of the same `create`. Nothing else is touched. */
async function requireSameAgent(
  home: Home,
  { agent, spec, owner }: { agent: Agent; spec: AgentSpec; owner: Address },
): Promise<void> {
  if (agent.owner !== owner) {
    throw new QuorateError(
      "conflict",
      `${agent.name} is taken, and belongs to ${agent.owner}. Choose another name.`,
    );
  }
  const policy = await getPolicy(home.connection, agent.agentId);
  const isSame =
    sameJson(
      [agent.role, agent.description, agent.committeeId, agent.speaksFor],
      [spec.role, spec.description, spec.committeeId, spec.human?.agentId ?? 0],
    ) &&
    isDefinedAs(agent, spec) &&
    // An agent that is older than the deployment's runs lacks their calls, and is still the file's.
    [
      noPolicy,
      spec.policy,
      { ...spec.policy, calls: withoutRunCalls(home.connection, spec.policy.calls) },
    ].some((it) => sameJson(it, policy));
  if (!isSame) {
    throw new QuorateError(
      "conflict",
      `${agent.name} exists and differs from the file. Choose another name, or use: quorate agent update`,
    );
  }
}

/** Another home salts the same definition differently, and a new hash would cancel every open decision. */
async function keepSalt(home: Home, agent: Agent, spec: AgentSpec): Promise<AgentSpec> {
  if (!spec.definition || isDefinedAs(agent, spec) || agent.definitionHash === zeroHash) return spec;
  const nodes = createNodeClient(home.config.deployment, home.signer(agent.owner));
  const current = await getDefinition(home.connection, nodes, agent).catch(() => undefined);
  const isSame = current && sameJson(current, { ...spec.definition, salt: current.salt });
  return isSame ? { ...spec, definition: current } : spec;
}

/** Likewise for the address book, whose new hash would cost a transaction that changes nothing. */
async function keepBookSalt(home: Home, agent: Agent, spec: AgentSpec): Promise<AgentSpec> {
  const current = spec.addressBook && (await findAddressBook(home, agent.agentId));
  if (!current || !sameJson(current.entries, spec.addressBook?.entries)) return spec;
  return { ...spec, addressBook: current, policy: { ...spec.policy, addressBook: hashAddressBook(current) } };
}

async function align(
  home: Home,
  work: {
    agent: Agent;
    spec: AgentSpec;
    unsigned: boolean;
    publish: boolean;
  } & Reviews,
): Promise<Applied> {
  const { connection } = home;
  const { spec, unsigned } = work;
  const { agentId, owner } = work.agent;
  const { definition, policy, description, addressBook: book } = spec;

  // The definition goes last, so that its body follows its hash at once and never meets the old policy.
  // One that holds `args` goes before the policy, or their call would for a while be listed without them.
  const current = await getPolicy(connection, agentId);
  const isSet = sameJson(current, policy);
  if (!isSet) await work.beforeSettingPolicy?.({ agent: work.agent, current, spec });
  const setPolicy = isSet ? [] : [setPolicyTransaction(connection, { agentId, policy })];
  const transactions: Transaction[] = definition?.calls ? [] : setPolicy;
  if (work.agent.description !== description) {
    transactions.push(setDescriptionTransaction(connection, { agentId, description }));
  }
  // A buyer must set a definition, even one that is the same as the seller's.
  const isBought = await needsDefinition(connection, work.agent);
  // Before the definition, since once that is set nothing shows that the listing was the seller's.
  if (definition) {
    transactions.push(
      ...(await alignListing(connection, { ...work.agent, description }, { definition, isBought })),
    );
  }
  if (definition && (isBought || !isDefinedAs(work.agent, spec))) {
    await work.beforeRedefining?.({ agent: work.agent, definition, isBought });
    transactions.push(
      setDefinitionTransaction(connection, { agentId, definitionHash: hashDefinition(definition) }),
    );
  }
  if (definition?.calls) transactions.push(...setPolicy);
  const isOnChain =
    isDefinedAs(work.agent, spec) &&
    definition?.public &&
    (await getPublishedDefinition(connection, work.agent));
  if (definition?.public && !isOnChain) {
    transactions.push(publishDefinitionTransaction(connection, { agentId, definition }));
  }
  const outcome = await submit(home, { from: owner, transactions, unsigned });
  if (isSet || !unsigned) noteApplied(home, agentId, policy);

  const agent = await getAgent(connection, agentId);
  if (work.publish && definition) {
    const nodes = createNodeClient(connection.deployment, home.signer(owner));
    try {
      if (book && (isSet || !unsigned)) await publishAddressBook(connection, nodes, { agentId, book });
      if (isDefinedAs(agent, spec)) await publishDefinition(connection, nodes, { agentId, definition });
    } catch (error) {
      if (!isQuorateError(error)) throw error;
      throw new QuorateError(
        error.code,
        `${error.message} ${agent.name} is on chain; run the command again to finish.`,
      );
    }
  }
  return { ...outcome, agent, spec };
}
