// The two places where a stranger looks for an agent's A2A endpoint: its ENS name, and its ERC-8004 file.
import { registrationFileAbi } from "@quorate/contracts";
import { hexToString } from "viem";
import { registryOf } from "../chain/contracts.ts";
import { read } from "../chain/rpc.ts";
import { build, type Transaction } from "../chain/transactions.ts";
import type { Connection } from "../connection.ts";

/** ENSIP-26's key. */
export const A2A_TEXT_KEY = "agent-endpoint[a2a]";

/** The text record, the registration file's URI, and the URI that the registry gives when none is set. */
export type Listing = { endpoint: string; uri: string; derivedUri: string };

export async function getListing(connection: Connection, agentId: number): Promise<Listing> {
  const [registry, id] = [registryOf(connection), BigInt(agentId)];
  const [text, uri, address] = await Promise.all([
    read(connection, { ...registry, functionName: "getMetadata", args: [id, A2A_TEXT_KEY] }),
    read(connection, { ...registry, functionName: "tokenURI", args: [id] }),
    read(connection, { ...registry, functionName: "registrationFile", args: [] }),
  ]);
  const args = [registry.address, id] as const;
  const derivedUri = await read(connection, {
    address,
    abi: registrationFileAbi,
    functionName: "uriOf",
    args,
  });
  return { endpoint: hexToString(text), uri, derivedUri };
}

/** An empty URI brings back the derived file. */
export function setAgentUriTransaction(
  connection: Connection,
  { agentId, uri }: { agentId: number; uri: string },
): Transaction {
  const description = `${uri ? "set" : "reset"} the registration file of agent ${agentId}`;
  return build(description, registryOf(connection), "setAgentURI", [BigInt(agentId), uri]);
}
