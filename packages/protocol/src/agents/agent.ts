import type { Address, Hash } from "viem";

/** In the order of the registry's `Role`. */
export const roles = ["facilitator", "expert", "clone", "human"] as const;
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
  account: Address;
  definitionHash: Hash;
  committeeId: number;
  /** Rises on a transfer, and on a change of definition or committee. */
  epoch: number;
  transfers: number;
  paused: boolean;
  /** For a clone, the ID of its human agent; otherwise 0. */
  speaksFor: number;
  /** Set for a clone whose person has withdrawn consent, or if either NFT has changed hands since. */
  consentLapsed?: true;
};
