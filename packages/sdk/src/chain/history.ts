import { agentRegistryAbi, decisionsAbi, interactionLedgerAbi } from "@quorate/contracts";
import type { HistoryHead, LandedEntry } from "@quorate/protocol";
import { type Abi, type AbiEvent, type Hex, parseEventLogs, toEventSelector } from "viem";
import type { Connection } from "../connection.ts";
import { ledgerOf } from "./contracts.ts";
import { agentTopic, type BlockRange, getLogs, sinceDeployment } from "./logs.ts";
import { type At, getBlockNumber, read } from "./rpc.ts";

const abi: Abi = [...agentRegistryAbi, ...interactionLedgerAbi, ...decisionsAbi];

/** The events whose first topic is an agent's ID. */
const agentEvents = abi.filter(
  (item): item is AbiEvent =>
    item.type === "event" && item.inputs.find((input) => input.indexed)?.name === "agentId",
);

function selectorsOf(...names: string[]): Hex[] {
  return agentEvents.filter(({ name }) => names.includes(name)).map(toEventSelector);
}

const anyEvent = agentEvents.map(toEventSelector);
const interaction = selectorsOf("Interaction");
const decidedOrExecuted = selectorsOf("Decided", "Executed");

/** The length of an agent's history, and the hash that covers it. */
export async function getHistoryHead(connection: Connection, agentId: number, at?: At): Promise<HistoryHead> {
  const [length, head] = await read(
    connection,
    { ...ledgerOf(connection), functionName: "historyOf", args: [BigInt(agentId)] },
    at,
  );
  return { length: Number(length), head };
}

/** The interactions that landed in a range, ascending. A lagging RPC may leave some out: check against the head. */
export async function getEntries(
  connection: Connection,
  query: { agentId: number } & BlockRange,
): Promise<LandedEntry[]> {
  const logs = await getLogs(connection, {
    address: ledgerOf(connection).address,
    topics: [interaction, agentTopic(query.agentId)],
    ...sinceDeployment(connection, query),
  });
  return parseEventLogs({ abi: interactionLedgerAbi, eventName: "Interaction", logs }).map((log) => ({
    record: log.args.record,
    executor: log.args.executor,
    seq: Number(log.args.seq),
    blockNumber: Number(log.blockNumber),
    txHash: log.transactionHash,
  }));
}

/** Every agent that the registry, the ledger or `Decisions` has an event about in a range. */
export async function getActiveAgents(connection: Connection, range: BlockRange): Promise<Set<number>> {
  const { AgentRegistry, InteractionLedger, Decisions } = connection.deployment.contracts;
  const logs = await getLogs(connection, {
    address: [AgentRegistry, InteractionLedger, Decisions],
    topics: [anyEvent],
    ...sinceDeployment(connection, range),
  });
  return new Set(logs.map((log) => Number(log.topics[1])));
}

/** Whether the agent has had a verdict or an execution in a block after `afterBlock`. */
export async function hasDecidedSince(
  connection: Connection,
  { agentId, afterBlock }: { agentId: number; afterBlock: number },
): Promise<boolean> {
  const logs = await getLogs(connection, {
    address: connection.deployment.contracts.Decisions,
    topics: [decidedOrExecuted, agentTopic(agentId)],
    ...sinceDeployment(connection, { fromBlock: afterBlock + 1, toBlock: await getBlockNumber(connection) }),
  });
  return logs.length > 0;
}
