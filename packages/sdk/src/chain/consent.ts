import { type Agent, domainOf } from "@quorate/protocol";
import type { Address, Hex } from "viem";
import type { Connection, Signer } from "../connection.ts";
import { getAgent } from "./agents.ts";
import { registryOf } from "./contracts.ts";
import { read } from "./rpc.ts";
import { build, type Transaction } from "./transactions.ts";

/**
 * The `consent` with which someone else may mint this one clone. `signer` must hold the human agent `speaksFor`.
 *
 * @example
 * const { agentId: speaksFor } = await resolveAgent(connection, "alice");
 * const owner = "0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC";
 * const consent = await signConsent(connection, account, { speaksFor, owner, label: "alice-clone" });
 */
export async function signConsent(
  connection: Connection,
  signer: Signer,
  { speaksFor, owner, label }: { speaksFor: number; owner: Address; label: string },
): Promise<Hex> {
  const humanId = BigInt(speaksFor);
  const { epoch: humanEpoch } = await getAgent(connection, speaksFor);
  const nonce = await read(connection, {
    ...registryOf(connection),
    functionName: "consentNonce",
    args: [humanId],
  });
  return signer.signTypedData({
    domain: domainOf(connection.deployment, "AgentRegistry"),
    types: {
      Consent: [
        { name: "humanId", type: "uint256" },
        { name: "humanEpoch", type: "uint32" },
        { name: "owner", type: "address" },
        { name: "label", type: "string" },
        { name: "nonce", type: "uint256" },
      ],
    },
    primaryType: "Consent",
    message: { humanId, humanEpoch, owner, label, nonce },
  });
}

/** Lets a clone speak for its human agent, whose holder sends it. It reverts unless `owner` still holds the clone. */
export function giveConsentTransaction(
  connection: Connection,
  { agentId, owner }: Pick<Agent, "agentId" | "owner">,
): Transaction {
  return build(`consent to clone ${agentId}`, registryOf(connection), "giveConsent", [
    BigInt(agentId),
    owner,
  ]);
}

/** Withdraws a human's consent from the clone `agentId`, which stops its commits and cancels its open decisions. */
export function withdrawConsentTransaction(connection: Connection, agentId: number): Transaction {
  return build(`withdraw consent to clone ${agentId}`, registryOf(connection), "withdrawConsent", [
    BigInt(agentId),
  ]);
}
