// Finds a decision's events. The block number that the contract stores is only a place to look first: on
// Arbitrum it is Ethereum's.
import { decisionsAbi } from "@quorate/contracts";
import { type DecisionHint, decisionStatuses, type HintedLog } from "@quorate/protocol";
import { type Hash, type ParseEventLogsReturnType, parseEventLogs } from "viem";
import type { Connection } from "../connection.ts";
import { decisionsOf } from "./contracts.ts";
import type { DecisionState } from "./decisions.ts";
import {
  agentTopic,
  getLogs,
  inOrder,
  type LogFilter,
  type LogTopics,
  type MinedLog,
  sinceDeployment,
} from "./logs.ts";
import { getLogsAt, getLogsIfFew, getNewestLogs, isPruned, retryUntilWhole, searchLogs } from "./search.ts";

type Event = ParseEventLogsReturnType<typeof decisionsAbi, undefined, true>[number];
export type Decided = Extract<Event, { eventName: "Decided" }>;

/** The contract's `Status` starts with `None`. */
const APPROVED = decisionStatuses.indexOf("approved") + 1;

export function decisionTopics(connection: Connection, agentId: number, decisionId?: Hash): LogTopics {
  const { address } = decisionsOf(connection);
  return { address, topics: [null, agentTopic(agentId), ...(decisionId ? [decisionId] : [])] };
}

/** The verdict of an attempt, and the events after it. */
export function eventsOf(attempt: number, logs: MinedLog[]): { decided?: Decided; later: Event[] } {
  const all = parseEventLogs({ abi: decisionsAbi, logs });
  const start = all.findLastIndex((log) => log.eventName === "Decided" && log.args.attempt === attempt);
  const decided = all[start];
  return decided?.eventName === "Decided" ? { decided, later: all.slice(start + 1) } : { later: [] };
}

/** Whether `logs` explain `state`. An expiry has no event, and nor has a cancellation by a change to the agent. */
export function explains(logs: MinedLog[], { attempt, status }: DecisionState): boolean {
  const { decided, later } = eventsOf(attempt, logs);
  const has = (name: Event["eventName"]): boolean => later.some(({ eventName }) => eventName === name);
  if (!decided) return false;
  if (status === "executed") return has("Executed");
  if (status === "awaiting-human") return decided.args.status !== APPROVED || has("Held");
  return status !== "approved" || decided.args.status === APPROVED || has("Confirmed");
}

export function toMinedLog({ deployment }: Connection, log: HintedLog): MinedLog {
  const address = deployment.contracts.Decisions;
  return { ...log, address, blockNumber: BigInt(log.blockNumber), removed: false } as MinedLog;
}

export function toHintedLog(log: MinedLog): HintedLog {
  const { topics, data, blockHash, transactionHash, transactionIndex, logIndex } = log;
  const blockNumber = Number(log.blockNumber);
  return { topics: [...topics], data, blockNumber, blockHash, transactionHash, transactionIndex, logIndex };
}

/**
 * The logs that explain a decision's state at `toBlock`, or as many as can be found.
 * @param hinted What members said of it, if they have been asked.
 */
export async function findDecisionLogs(
  connection: Connection,
  { decisionId, state, toBlock }: { decisionId: Hash; state: DecisionState; toBlock: number },
  hinted?: readonly DecisionHint[],
): Promise<MinedLog[]> {
  const { agentId, attempt, decidedAt } = state;
  const { address } = decisionsOf(connection);
  const filter = decisionTopics(connection, agentId, decisionId);
  const since = (fromBlock: number): LogFilter => ({
    ...filter,
    ...sinceDeployment(connection, { fromBlock, toBlock }),
  });
  const isWhole = (logs: MinedLog[]): boolean => explains(logs, state);

  const look = (): Promise<MinedLog[] | undefined> =>
    getLogsIfFew(connection, since(decidedAt <= toBlock ? decidedAt : 0));
  const all = hinted ? undefined : await retryUntilWhole(look, (logs) => !logs || isWhole(logs));
  if (all && isWhole(all)) return all;

  const hints = hinted ?? (await connection.hints?.decisions(agentId, decisionId))?.flat() ?? [];
  const said = hints.flatMap(({ logs }) => logs).filter(({ topics }) => topics[2] === decisionId);
  const blocks = [decidedAt, ...[...hints, ...said].map(({ blockNumber }) => blockNumber)].filter(
    (number) => connection.deployment.startBlock <= number && number <= toBlock,
  );
  let found = await getLogsAt(connection, filter, blocks);
  let isLost = false;
  for (const number of new Set(blocks)) {
    if (found.some(({ blockNumber }) => Number(blockNumber) === number)) continue;
    if (!(await isPruned(connection, address, number))) continue;
    const copies = said.filter(({ blockNumber }) => blockNumber === number);
    found = inOrder([...found, ...copies.map((log) => toMinedLog(connection, log))]);
    isLost = true;
  }

  const { decided } = eventsOf(attempt, found);
  if (isWhole(found) || (isLost && !decided && toBlock - decidedAt > 1)) return found;
  const rest = await searchLogs(connection, since(Number(decided?.blockNumber ?? 0)), {
    isWhole: (logs) => isWhole(inOrder([...found, ...logs])),
  });
  return inOrder([...found, ...rest]);
}

/**
 * The logs of an agent's decisions up to `toBlock`, and what its members say of them. An RPC that has pruned old
 * logs gives no sign of it, so members are always asked. With no member's answer, the whole chain is read.
 */
export async function locateDecisions(
  connection: Connection,
  agentId: number,
  toBlock: number,
): Promise<{ logs: MinedLog[]; hints: DecisionHint[] }> {
  const filter = decisionTopics(connection, agentId);
  const whole = { ...filter, ...sinceDeployment(connection, { fromBlock: 0, toBlock }) };
  const [all, answers = []] = await Promise.all([
    getLogsIfFew(connection, whole),
    connection.hints?.decisions(agentId),
  ]);
  const hints = answers.flat();
  if (all || answers.length === 0) return { logs: all ?? (await getLogs(connection, whole)), hints };

  const said = hints.flatMap((hint) => [hint, ...hint.logs]).map(({ blockNumber }) => blockNumber);
  const logs = await Promise.all([
    getLogsAt(
      connection,
      filter,
      said.filter((number) => number <= toBlock),
    ),
    // A member knows nothing yet of the newest blocks.
    getNewestLogs(connection, whole),
  ]);
  return { logs: inOrder(logs.flat()), hints };
}
