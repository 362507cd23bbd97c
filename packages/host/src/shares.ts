// How a node's daily cap is divided, so that nobody can use up what another needs.
import type { Address } from "viem";

/** Whose work it is. The owner's has no `asker`. A stranger is an asker whom the definition does not name. */
export type Party = { agentId: number; asker?: Address; isStranger?: boolean };

/** An operator's daily caps on one thing. Each that is left out is a part of the one above it. */
export type Caps = {
  node?: number | undefined;
  agent?: number | undefined;
  /** In place of `agent`, by ID. */
  agents?: Readonly<Record<number, number | undefined>> | undefined;
  asker?: number | undefined;
  strangers?: number | undefined;
};

export type Share = {
  key: string;
  /** Infinite if there is no cap. */
  limit: number;
  /** Who has it, as the start of a sentence, and the section of the node's config that sets it. */
  holder: string;
  setting: string;
};

export function agentShare({ node = Infinity, agent, agents }: Caps, agentId: number): Share {
  const own = agents?.[agentId];
  return {
    key: `agent/${agentId}`,
    limit: own ?? agent ?? node / 2,
    holder: `Agent ${agentId}`,
    setting: own === undefined ? "caps.agent" : `caps.agents.${agentId}`,
  };
}

/** The shares within its agent's that a party's work counts against, the widest first. The owner's has none. */
export function askerShares(caps: Caps, { agentId, asker, isStranger }: Party): Share[] {
  if (!asker) return [];
  const half = agentShare(caps, agentId).limit / 2;
  const own = {
    key: `asker/${agentId}/${asker}`,
    limit: caps.asker ?? half,
    holder: `${asker}, as an asker of agent ${agentId},`,
    setting: "caps.asker",
  };
  if (!isStranger) return [own];

  // Keys are free, so what protects the owner is the cap on strangers together.
  const together = {
    key: `strangers/${agentId}`,
    limit: caps.strangers ?? half,
    holder: `Agent ${agentId}'s share for askers whom it does not list`,
    setting: "caps.strangers",
  };
  const everywhere = {
    key: "strangers",
    limit: Math.max((caps.node ?? Infinity) / 2, together.limit),
    holder: "This node's share for askers whom no agent lists",
    setting: "caps",
  };
  const quarter = { limit: together.limit / 4, setting: together.setting };
  return [everywhere, together, quarter.limit < own.limit ? { ...own, ...quarter } : own];
}
