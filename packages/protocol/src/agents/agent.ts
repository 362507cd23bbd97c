import type { Address, Hash } from "viem";

/** In the order of the registry's `Role`. */
export const roles = ["facilitator", "expert", "clone", "human"] as const;

/** What an agent is in a team. A `human` agent stands for a person, and a `clone` speaks for one. */
export type Role = (typeof roles)[number];

/** What the registry holds about an agent. */
export type Agent = {
  agentId: number;
  label: string;
  /** The full ENS name, or empty for an agent with no label. */
  name: string;
  role: Role;
  description: string;
  owner: Address;
  /** The agent's wallet, which can be funded before it is deployed. */
  account: Address;
  definitionHash: Hash;
  committeeId: number;
  /** Rises on a transfer, and on a change of definition or committee. */
  epoch: number;
  /** How many times it has changed hands. */
  transfers: number;
  paused: boolean;
  /** For a clone, the ID of its human agent; otherwise 0. */
  speaksFor: number;
  /** Set for a clone whose person has withdrawn consent, or if either NFT has changed hands since. */
  consentLapsed?: true;
};
