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
import { logSpanOf, sinceDeployment } from "./logs.ts";
import { getBlockNumber } from "./rpc.ts";
import { getLogsAt, getLogsIfFew, searchLogs } from "./search.ts";
import { build, type Transaction } from "./transactions.ts";

/** On an RPC that allows fewer blocks of logs than this, a search of the whole chain would use up a day's calls. */
const SEARCHABLE_SPAN = 1_000;

/** The records that an agent published with these interactions. They are not yet checked against its history. */
export async function getPublishedRecords(
  connection: Connection,
  agentId: number,
  entries: readonly { blockNumber: number }[],
): Promise<InteractionRecord[]> {
  const event = { abi: interactionLedgerAbi, eventName: "Published" } as const;
  const filter = {
    address: ledgerOf(connection).address,
    topics: encodeEventTopics({ ...event, args: { agentId: BigInt(agentId) } }),
  };
  const logs = await getLogsAt(
    connection,
    filter,
    entries.map(({ blockNumber }) => blockNumber),
  );
  return parseEventLogs({ ...event, logs }).flatMap(({ args }) => decodePublication(args.publication));
}

/** The agent's definition, if its owner has put it on chain. A narrow RPC is asked only about its newest blocks. */
export async function getPublishedDefinition(
  connection: Connection,
  { agentId, definitionHash: hash }: Pick<Agent, "agentId" | "definitionHash">,
): Promise<Definition | undefined> {
  const event = { abi: agentRegistryAbi, eventName: "DefinitionPublished" } as const;
  const filter = {
    address: registryOf(connection).address,
    topics: encodeEventTopics({ ...event, args: { agentId: BigInt(agentId), hash } }),
    ...sinceDeployment(connection, { fromBlock: 0, toBlock: await getBlockNumber(connection) }),
  };
  let logs = await getLogsIfFew(connection, filter);
  logs ??= await searchLogs(connection, filter, {
    isWhole: (found, calls) => found.length > 0 || (calls > 0 && logSpanOf(connection) < SEARCHABLE_SPAN),
  });
  const [log] = parseEventLogs({ ...event, logs });
  const definition = log && readJson(Definition, hexToString(log.args.body));
  return definition && hashDefinition(definition) === hash ? definition : undefined;
}

/** Puts a public agent's definition on chain, for good. The owner sends it once the definition's hash is there. */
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
