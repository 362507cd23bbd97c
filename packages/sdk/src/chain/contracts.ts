import {
  agentRegistryAbi,
  committeesAbi,
  decisionsAbi,
  interactionLedgerAbi,
  mandatesAbi,
  purchasesAbi,
  runsAbi,
} from "@quorate/contracts";
import { QuorateError } from "@quorate/protocol";
import type { Address } from "viem";
import type { Connection } from "../connection.ts";

export type Deployed = Pick<Connection, "deployment">;

type Contract<Abi> = { address: Address; abi: Abi };

export function registryOf({ deployment }: Connection): Contract<typeof agentRegistryAbi> {
  return { address: deployment.contracts.AgentRegistry, abi: agentRegistryAbi };
}

export function committeesOf({ deployment }: Connection): Contract<typeof committeesAbi> {
  return { address: deployment.contracts.Committees, abi: committeesAbi };
}

export function ledgerOf({ deployment }: Connection): Contract<typeof interactionLedgerAbi> {
  return { address: deployment.contracts.InteractionLedger, abi: interactionLedgerAbi };
}

export function decisionsOf({ deployment }: Connection): Contract<typeof decisionsAbi> {
  return { address: deployment.contracts.Decisions, abi: decisionsAbi };
}

export function runsOf({ deployment }: Deployed): Contract<typeof runsAbi> {
  return { address: requirePeriphery(deployment.contracts.Runs), abi: runsAbi };
}

export function mandatesOf({ deployment }: Deployed): Contract<typeof mandatesAbi> {
  return { address: requirePeriphery(deployment.contracts.Mandates), abi: mandatesAbi };
}

export function purchasesOf({ deployment }: Deployed): Contract<typeof purchasesAbi> {
  return {
    address: requirePeriphery(deployment.contracts.Purchases, "contract for purchases"),
    abi: purchasesAbi,
  };
}

function requirePeriphery(address: Address | undefined, what = "contracts for runs and mandates"): Address {
  if (address) return address;
  throw new QuorateError(
    "unsupported_version",
    `This deployment has no ${what}. Run its deploy task again, then \`quorate init\` with the record, and \`quorate agent update\`.`,
  );
}

/** The name of a Solidity enum's value. */
export function nameOf<Name>(names: readonly Name[], index: number): Name {
  const name = names[index];
  if (name !== undefined) return name;
  throw new QuorateError(
    "unsupported_version",
    "The contracts are newer than this release. Upgrade Quorate.",
  );
}
