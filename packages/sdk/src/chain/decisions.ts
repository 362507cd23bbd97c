import {
  type Action,
  type Bound,
  type DecisionStatus,
  decisionIdOf,
  decisionStatuses,
  groupBy,
  type Hold,
  hashDecisionKey,
  holds,
  type Pin,
  QuorateError,
} from "@quorate/protocol";
import { type Address, type Hash, zeroAddress } from "viem";
import { getPin } from "../blocks.ts";
import type { Connection } from "../connection.ts";
import { decisionsOf, nameOf } from "./contracts.ts";
import { decisionTopics, eventsOf, explains, findDecisionLogs, locateDecisions } from "./decision-logs.ts";
import { getLogs, type MinedLog } from "./logs.ts";
import { type At, getBlockNumber, read, readEach } from "./rpc.ts";

/** What the contract stores about a decision's latest attempt. `decidedAt` is the verdict's `block.number`. */
export type DecisionState = {
  agentId: number;
  /** It counts from 1 under each key. */
  attempt: number;
  status: DecisionStatus;
  /** The agent's epoch at the verdict. A new one cancels an open decision. */
  epoch: number;
  /** The time, in seconds, after which an open decision has expired. */
  deadline: number;
  decidedAt: number;
};

/** A decision's latest attempt, with what its events add. Here `decidedAt` is the RPC's number for that block. */
export type Decision = DecisionState & {
  decisionId: Hash;
  /** Why it waits for the approver, or did. */
  hold: Hold;
  action: Action;
  bounds: Bound[];
  confirmedBy?: Address;
  /** The verdict's transaction first, then each that changed its status. */
  txHashes: Hash[];
};

export async function getDecisionState(
  connection: Connection,
  decisionId: Hash,
  at?: At,
): Promise<DecisionState | undefined> {
  const state = await read(
    connection,
    { ...decisionsOf(connection), functionName: "getDecision", args: [decisionId] },
    at,
  );
  if (state.status === 0) return undefined;
  return { ...state, agentId: Number(state.agentId), status: nameOf(decisionStatuses, state.status - 1) };
}

/** The decision with this ID, or `undefined` if there is none. */
export async function getDecision(connection: Connection, decisionId: Hash): Promise<Decision | undefined> {
  // State and events are read up to one block, so that they tell the same story.
  const toBlock = await getBlockNumber(connection);
  const state = await getDecisionState(connection, decisionId, { blockNumber: toBlock });
  return state && (await getLoggedDecision(connection, { decisionId, state, toBlock })).decision;
}

/**
 * The decision whose state at `toBlock` is `state`.
 * @param known Logs of it that the RPC has given already, which spare a search if they explain that state.
 */
export async function getLoggedDecision(
  connection: Connection,
  query: { decisionId: Hash; state: DecisionState; toBlock: number },
  known: MinedLog[] = [],
): Promise<LoggedDecision> {
  const logs = explains(known, query.state) ? known : await findDecisionLogs(connection, query);
  return assemble(query.decisionId, query.state, logs);
}

/** Whether a change to the agent cancelled a decision, and no person did. Only a person's cancellation has an event. */
export async function wasCancelledByChange(
  connection: Connection,
  decisionId: Hash,
  { number: toBlock, hash: blockHash }: Pin,
): Promise<boolean> {
  const state = await getDecisionState(connection, decisionId, { blockHash });
  if (state?.status !== "cancelled") return false;
  const { decision } = await getLoggedDecision(connection, { decisionId, state, toBlock });
  // That search stops once it has the verdict, so every block since is read.
  const filter = decisionTopics(connection, state.agentId, decisionId);
  const logs = await getLogs(connection, { ...filter, fromBlock: decision.decidedAt, toBlock });
  const { decided, later } = eventsOf(state.attempt, logs);
  return decided !== undefined && !later.some(({ eventName }) => eventName === "Cancelled");
}

/**
 * An agent's decisions, in the order that they were first decided.
 *
 * @example
 * const decisions = await listDecisions(connection, agentId);
 * const waiting = decisions.filter(({ status }) => status === "awaiting-human");
 */
export async function listDecisions(connection: Connection, agentId: number): Promise<Decision[]> {
  const logged = await listLoggedDecisions(connection, agentId, await getPin(connection));
  return logged.map(({ decision }) => decision);
}

/** A decision, with the state that it was read from and its last event that was found. */
export type LoggedDecision = { decision: Decision; state: DecisionState; last: MinedLog };

export async function listLoggedDecisions(
  connection: Connection,
  agentId: number,
  { number: toBlock, hash: blockHash }: Pin,
): Promise<LoggedDecision[]> {
  const { logs, hints } = await locateDecisions(connection, agentId, toBlock);
  const logged = groupBy(logs, (log) => log.topics[2]);
  const hinted = groupBy(hints, (hint) => hint.decisionId);
  const decisions = await readEach([...new Set([...hinted.keys(), ...logged.keys()])], async (decisionId) => {
    const state = decisionId && (await getDecisionState(connection, decisionId, { blockHash }));
    if (!decisionId || state?.agentId !== agentId) return [];
    const own = logged.get(decisionId) ?? [];
    const isWhole = explains(own, state);
    const found = isWhole
      ? own
      : await findDecisionLogs(connection, { decisionId, state, toBlock }, hinted.get(decisionId));
    return [assemble(decisionId, state, found)];
  });
  return decisions.flat();
}

/**
 * The decision under a key such as `invoice-42`: the shared one if there is one, else the proposer's own.
 *
 * @example
 * const decision = await findDecision(connection, { agentId, key: "invoice-42" });
 * if (decision?.status === "executed") console.log(decision.txHashes.at(-1));
 */
export async function findDecision(
  connection: Connection,
  { agentId, key, proposer }: { agentId: number; key: string; proposer?: Address | undefined },
): Promise<Decision | undefined> {
  const shared = await getDecision(connection, decisionIdOf(agentId, hashDecisionKey(key)));
  if (shared || !proposer) return shared;
  return getDecision(connection, decisionIdOf(agentId, hashDecisionKey(key, proposer)));
}

function assemble(decisionId: Hash, state: DecisionState, logs: MinedLog[]): LoggedDecision {
  const { decided, later } = eventsOf(state.attempt, logs);
  if (!decided || (state.status === "executed" && !explains(logs, state))) {
    throw new QuorateError(
      "unavailable",
      `The RPC lacks events of decision ${decisionId}. Try again, or use another RPC.`,
    );
  }

  const held = later.find((log) => log.eventName === "Held");
  const ended = later.find((log) => log.eventName === "Executed" || log.eventName === "Confirmed");
  const confirmedBy = ended?.args.confirmedBy ?? zeroAddress;
  const decision = {
    ...state,
    decisionId,
    decidedAt: Number(decided.blockNumber),
    hold: nameOf(holds, (held ?? decided).args.hold),
    action: decided.args.action,
    bounds: [...decided.args.bounds],
    ...(confirmedBy !== zeroAddress && { confirmedBy }),
    txHashes: [...new Set([decided, ...later].map((log) => log.transactionHash))],
  };
  return { decision, state, last: later.at(-1) ?? decided };
}
