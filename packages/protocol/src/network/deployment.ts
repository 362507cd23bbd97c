import type { Address, TypedDataDomain } from "viem";
import { z } from "zod";
import { address, count, hash, positive } from "../base/primitives.ts";

/** Where the contracts are. `deploy` writes it, and everything else starts from it. */
export const Deployment = z.object({
  version: z.literal(1),
  chainId: positive,
  /** No contract has an event before this block. */
  startBlock: count,
  /** Tells this chain from one that was reset under the same chain ID. */
  startBlockHash: hash,
  /** The ENS name that agents' names go under. */
  parentName: z.string().min(1),
  contracts: z
    .object({
      AgentRegistry: address,
      AgentAccount: address,
      Committees: address,
      InteractionLedger: address,
      Decisions: address,
      SourceGrants: address,
      /** The periphery. A deployment lacks them until the deploy task has added them. */
      Runs: address.optional(),
      Mandates: address.optional(),
      Purchases: address.optional(),
    })
    .catchall(address),
});
export type Deployment = z.output<typeof Deployment>;

/** The EIP-712 domain of one of the deployment's contracts. */
export function domainOf(
  deployment: Deployment,
  contract: "AgentRegistry" | "Committees" | "InteractionLedger" | "Decisions" | "SourceGrants",
): TypedDataDomain & { verifyingContract: Address } {
  return {
    name: "Quorate",
    version: "1",
    chainId: deployment.chainId,
    verifyingContract: deployment.contracts[contract],
  };
}
