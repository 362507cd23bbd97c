import type { Agent } from "@quorate/protocol";
import type { Connection } from "../connection.ts";
import { registryOf } from "./contracts.ts";
import { build, type Transaction } from "./transactions.ts";

/** The holder of the clone's human agent sends it. It reverts unless `owner` still holds the clone. */
export function giveConsentTransaction(
  connection: Connection,
  { agentId, owner }: Pick<Agent, "agentId" | "owner">,
): Transaction {
  return build(`consent to clone ${agentId}`, registryOf(connection), "giveConsent", [
    BigInt(agentId),
    owner,
  ]);
}

/** It stops the clone's commits, and cancels its open decisions. */
export function withdrawConsentTransaction(connection: Connection, agentId: number): Transaction {
  return build(`withdraw consent to clone ${agentId}`, registryOf(connection), "withdrawConsent", [
    BigInt(agentId),
  ]);
}
