import type { Agent } from "@quorate/protocol";
import type { Address } from "viem";

/** Whose agents a node works for. `agents` are IDs, labels or full names. */
export type Serve = { everyone: boolean; owners: readonly Address[]; agents: readonly (number | string)[] };

export const EVERYONE: Serve = { everyone: true, owners: [], agents: [] };

/** Whether the operator works for an agent. One that is listed by name is served whoever holds it. */
export function isServed({ everyone, owners, agents }: Serve, agent: Agent): boolean {
  const { owner, agentId, label, name } = agent;
  // Digits are an ID, quoted or not, so that nobody gets in by minting the label "7".
  const isNamed = (it: string | number): boolean =>
    /^\d+$/.test(String(it)) ? Number(it) === agentId : it === label || it === name;
  return everyone || owners.includes(owner) || agents.some(isNamed);
}

export function servesNobody({ everyone, owners, agents }: Serve): boolean {
  return !everyone && owners.length === 0 && agents.length === 0;
}
