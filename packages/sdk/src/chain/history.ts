import { agentRegistryAbi, decisionsAbi, interactionLedgerAbi } from "@quorate/contracts";
import { extendHistory, type HistoryHead, type LandedEntry, sameJson } from "@quorate/protocol";
import { type Abi, type AbiEvent, getAbiItem, numberToHex, parseEventLogs, toEventSelector } from "viem";
import type { Connection } from "../connection.ts";
import { ledgerOf } from "./contracts.ts";
import {
  agentTopic,
  type BlockRange,
  getLogs,
  type LogTopics,
  type MinedLog,
  sinceDeployment,
} from "./logs.ts";
import { type At, getBlockNumber, read } from "./rpc.ts";
import { getLogsAt, getLogsIfFew, isPruned, retryUntilWhole, searchLogs } from "./search.ts";

const abi: Abi = [...agentRegistryAbi, ...interactionLedgerAbi, ...decisionsAbi];

/** The events whose first topic is an agent's ID. */
const anyEvent = abi
  .filter(
    (item): item is AbiEvent =>
      item.type === "event" && item.inputs.find((input) => input.indexed)?.name === "agentId",
  )
  .map(toEventSelector);

const interaction = toEventSelector(getAbiItem({ abi: interactionLedgerAbi, name: "Interaction" }));

/** Of a member's list, the hash chain proves every record and executor. The RPC is asked about this many blocks. */
const CHECKED_BLOCKS = 32;

/** The length of an agent's history, and the hash that covers it. */
export async function getHistoryHead(connection: Connection, agentId: number, at?: At): Promise<HistoryHead> {
  const [length, head] = await read(
    connection,
    { ...ledgerOf(connection), functionName: "historyOf", args: [BigInt(agentId)] },
    at,
  );
  return { length: Number(length), head };
}

function interactionsOf(connection: Connection, agentId: number): LogTopics {
  return { address: ledgerOf(connection).address, topics: [interaction, agentTopic(agentId)] };
}

function entriesIn(logs: MinedLog[]): LandedEntry[] {
  return parseEventLogs({ abi: interactionLedgerAbi, eventName: "Interaction", logs }).map((log) => ({
    record: log.args.record,
    executor: log.args.executor,
    seq: Number(log.args.seq),
    blockNumber: Number(log.blockNumber),
    txHash: log.transactionHash,
  }));
}

/** The interactions that landed in a range, ascending. A lagging RPC may leave some out: check against the head. */
export async function getEntries(
  connection: Connection,
  query: { agentId: number } & BlockRange,
): Promise<LandedEntry[]> {
  const filter = { ...interactionsOf(connection, query.agentId), ...sinceDeployment(connection, query) };
  return entriesIn(await getLogs(connection, filter));
}

/** The interactions that the RPC shows in these blocks. */
export async function getEntriesAt(
  connection: Connection,
  agentId: number,
  blocks: Iterable<number>,
): Promise<LandedEntry[]> {
  return entriesIn(await getLogsAt(connection, interactionsOf(connection, agentId), blocks));
}

/** The most values for one topic that an RPC is sent. */
const MAX_TOPICS = 64;

/** The interactions with these numbers that the RPC shows, or `undefined` if it would need many calls for that. */
export async function getEntriesBySeq(
  connection: Connection,
  agentId: number,
  seqs: readonly number[],
): Promise<LandedEntry[] | undefined> {
  const { address } = ledgerOf(connection);
  const range = sinceDeployment(connection, { fromBlock: 0, toBlock: await getBlockNumber(connection) });
  const entries: LandedEntry[] = [];
  for (let start = 0; start < seqs.length; start += MAX_TOPICS) {
    const numbers = seqs.slice(start, start + MAX_TOPICS).map((seq) => numberToHex(seq, { size: 32 }));
    const topics = [interaction, agentTopic(agentId), numbers];
    const logs = await getLogsIfFew(connection, { address, topics, ...range });
    if (!logs) return undefined;
    entries.push(...entriesIn(logs));
  }
  return entries;
}

/**
 * The interactions that lead from `parent` to `history`, which is the head at `toBlock`, or `undefined` if none
 * are found that do. None of them landed before `fromBlock`.
 */
export async function findEntries(
  connection: Connection,
  query: { agentId: number; parent: HistoryHead; history: HistoryHead } & BlockRange,
): Promise<LandedEntry[] | undefined> {
  const { agentId, parent, history } = query;
  const addsUp = (entries: LandedEntry[]): boolean => extendHistory(parent, entries).head === history.head;
  if (history.length <= parent.length) return addsUp([]) ? [] : undefined;

  const filter = { ...interactionsOf(connection, agentId), ...sinceDeployment(connection, query) };
  // An interaction's number is its second indexed argument.
  const after = (seq: number, logs: MinedLog[]): MinedLog[] =>
    logs.filter((log) => Number(log.topics[2]) > seq);
  const isWholeAfter = (seq: number, logs: MinedLog[]): boolean =>
    after(seq, logs).length >= history.length - seq;
  const searchAfter = async (seq: number, fromBlock: number): Promise<LandedEntry[]> => {
    const isWhole = (logs: MinedLog[]): boolean => isWholeAfter(seq, logs);
    return entriesIn(after(seq, await searchLogs(connection, { ...filter, fromBlock }, { isWhole })));
  };

  const all = await retryUntilWhole(
    () => getLogsIfFew(connection, filter),
    (logs) => !logs || after(history.length - 1, logs).length > 0,
  );
  const logged = all && entriesIn(after(parent.length, all));
  if (logged && addsUp(logged)) return logged;

  for await (const list of connection.hints?.entries(agentId, {
    from: parent.length + 1,
    to: history.length,
  }) ?? []) {
    const said = list.filter(({ seq }, index) => seq === parent.length + 1 + index && seq <= history.length);
    const last = said.at(-1);
    if (!last || last.blockNumber > query.toBlock) continue;
    if (!(await areInPlace(connection, agentId, said, CHECKED_BLOCKS))) continue;
    const entries = [...said, ...(await searchAfter(last.seq, last.blockNumber))];
    if (addsUp(entries)) return entries;
  }
  const searched = logged ?? (await searchAfter(parent.length, filter.fromBlock));
  return addsUp(searched) ? searched : undefined;
}

/** Whether the RPC shows the entries of the last `blocks` blocks among them as they are, so far as it keeps logs. */
export async function areInPlace(
  connection: Connection,
  agentId: number,
  entries: readonly LandedEntry[],
  blocks: number,
): Promise<boolean> {
  const numbers = new Set([...new Set(entries.map(({ blockNumber }) => blockNumber))].slice(-blocks));
  const logged = await getEntriesAt(connection, agentId, numbers);
  const isAmong = (among: LandedEntry[], entry: LandedEntry): boolean =>
    among.some((it) => it.seq === entry.seq && sameJson(it, entry));

  for (const entry of entries.toReversed()) {
    if (!numbers.has(entry.blockNumber) || isAmong(logged, entry)) continue;
    // Logs are pruned from the oldest on, so the RPC has nothing to say of the rest either.
    if (await isPruned(connection, ledgerOf(connection).address, entry.blockNumber)) return true;
    logged.push(...(await getEntriesAt(connection, agentId, [entry.blockNumber])));
    if (!isAmong(logged, entry)) return false;
  }
  return true;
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
