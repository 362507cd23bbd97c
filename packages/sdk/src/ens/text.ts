import { agentResolverAbi } from "@quorate/contracts";
import { QuorateError } from "@quorate/protocol";
import { stringToHex } from "viem";
import { registryOf } from "../chain/contracts.ts";
import { read } from "../chain/rpc.ts";
import { build, type Transaction } from "../chain/transactions.ts";
import type { Connection } from "../connection.ts";

/** Keys that the resolver never reads from metadata, and what to do instead. */
const fixed = new Map([
  ["role", "A role is fixed at mint."],
  ["description", "Change the agent's description."],
  ["agentWallet", "ERC-8004 reserves it for setAgentWallet."],
]);

/** One of the agent's ENS text records, or `undefined` if it is empty. It needs no ENS on the chain. */
export async function getAgentText(
  connection: Connection,
  agentId: number,
  key: string,
): Promise<string | undefined> {
  const address = connection.deployment.contracts.AgentResolver;
  if (!address) {
    throw new QuorateError("not_found", "The deployment lists no AgentResolver. Use its whole record.");
  }
  const args = [BigInt(agentId), key] as const;
  const text = await read(connection, { address, abi: agentResolverAbi, functionName: "textOf", args });
  return text || undefined;
}

/** Sets a text record, as the agent's ERC-8004 metadata. An empty value brings back the derived one, if any. */
export function setAgentTextTransaction(
  connection: Connection,
  { agentId, key, value }: { agentId: number; key: string; value: string },
): Transaction {
  const fix = key === "" ? "Name one, such as url." : fixed.get(key);
  if (fix) throw new QuorateError("invalid_input", `The text record "${key}" cannot be set. ${fix}`);
  return build(`set ${JSON.stringify(key)} of agent ${agentId}`, registryOf(connection), "setMetadata", [
    BigInt(agentId),
    key,
    stringToHex(value),
  ]);
}
