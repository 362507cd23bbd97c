// What a public agent keeps on chain, so that an RPC is all that a reader needs.
import { agentRegistryAbi, interactionLedgerAbi } from "@quorate/contracts";
import {
  type Agent,
  canonicalJson,
  Definition,
  decodePublication,
  hashDefinition,
  type InteractionRecord,
  readJson,
} from "@quorate/protocol";
import { encodeEventTopics, hexToString, parseEventLogs, stringToHex } from "viem";
import type { Connection } from "../connection.ts";
import { ledgerOf, registryOf } from "./contracts.ts";
import { type BlockRange, getLogs, sinceDeployment } from "./logs.ts";
import { getBlockNumber } from "./rpc.ts";
import { build, type Transaction } from "./transactions.ts";

/** The records that an agent published in a range. They are not yet checked against its history. */
export async function getPublishedRecords(
  connection: Connection,
  query: { agentId: number } & BlockRange,
): Promise<InteractionRecord[]> {
  const event = { abi: interactionLedgerAbi, eventName: "Published" } as const;
  const logs = await getLogs(connection, {
    address: ledgerOf(connection).address,
    topics: encodeEventTopics({ ...event, args: { agentId: BigInt(query.agentId) } }),
    ...sinceDeployment(connection, query),
  });
  return parseEventLogs({ ...event, logs }).flatMap(({ args }) => decodePublication(args.publication));
}

/** The agent's definition, if its owner has put it on chain. */
export async function getPublishedDefinition(
  connection: Connection,
  { agentId, definitionHash: hash }: Pick<Agent, "agentId" | "definitionHash">,
): Promise<Definition | undefined> {
  const event = { abi: agentRegistryAbi, eventName: "DefinitionPublished" } as const;
  const logs = await getLogs(connection, {
    address: registryOf(connection).address,
    topics: encodeEventTopics({ ...event, args: { agentId: BigInt(agentId), hash } }),
    ...sinceDeployment(connection, { fromBlock: 0, toBlock: await getBlockNumber(connection) }),
  });
  const [log] = parseEventLogs({ ...event, logs });
  const definition = log && readJson(Definition, hexToString(log.args.body));
  return definition && hashDefinition(definition) === hash ? definition : undefined;
}

/** The owner sends it once the definition's hash is on chain. It cannot be taken back. */
export function publishDefinitionTransaction(
  connection: Connection,
  { agentId, definition }: { agentId: number; definition: Definition },
): Transaction {
  return build(
    `put the definition of agent ${agentId} on chain`,
    registryOf(connection),
    "publishDefinition",
    [BigInt(agentId), stringToHex(canonicalJson(definition))],
  );
}
