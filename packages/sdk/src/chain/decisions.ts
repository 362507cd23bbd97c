import { decisionsAbi } from "@quorate/contracts";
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
  QuorateError,
} from "@quorate/protocol";
import { type Address, type Hash, parseEventLogs, zeroAddress } from "viem";
import type { Connection } from "../connection.ts";
import { decisionsOf, nameOf } from "./contracts.ts";
import { agentTopic, getLogs, type MinedLog, sinceDeployment } from "./logs.ts";
import { type At, getBlockNumber, mapInBatches, read } from "./rpc.ts";

/** What the contract stores about a decision's latest attempt. `decidedAt` is a block number. */
export type DecisionState = {
  agentId: number;
  attempt: number;
  status: DecisionStatus;
  epoch: number;
  deadline: number;
  decidedAt: number;
};

/** A decision's latest attempt, with what its events add. */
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

export async function getDecision(connection: Connection, decisionId: Hash): Promise<Decision | undefined> {
  // State and events are read up to one block, so that they tell the same story.
  const blockNumber = await getBlockNumber(connection);
  const state = await getDecisionState(connection, decisionId, { blockNumber });
  if (!state) return undefined;
  const logs = await getLogs(connection, {
    address: decisionsOf(connection).address,
    topics: [null, agentTopic(state.agentId), decisionId],
    fromBlock: state.decidedAt,
    toBlock: blockNumber,
  });
  return assemble(decisionId, state, logs);
}

/** An agent's decisions, in the order that they were first decided. */
export async function listDecisions(connection: Connection, agentId: number): Promise<Decision[]> {
  const blockNumber = await getBlockNumber(connection);
  const logs = await getLogs(connection, {
    address: decisionsOf(connection).address,
    topics: [null, agentTopic(agentId)],
    ...sinceDeployment(connection, { fromBlock: 0, toBlock: blockNumber }),
  });
  const decisions = await mapInBatches(
    [...groupBy(logs, (log) => log.topics[2])],
    async ([decisionId, own]) => {
      if (!decisionId) return [];
      const state = await getDecisionState(connection, decisionId, { blockNumber });
      return state ? [assemble(decisionId, state, own)] : [];
    },
  );
  return decisions.flat();
}

/** The decision under a key such as `invoice-42`: the shared one if there is one, else the proposer's own. */
export async function findDecision(
  connection: Connection,
  { agentId, key, proposer }: { agentId: number; key: string; proposer?: Address | undefined },
): Promise<Decision | undefined> {
  const shared = await getDecision(connection, decisionIdOf(agentId, hashDecisionKey(key)));
  if (shared || !proposer) return shared;
  return getDecision(connection, decisionIdOf(agentId, hashDecisionKey(key, proposer)));
}

function assemble(decisionId: Hash, state: DecisionState, logs: MinedLog[]): Decision {
  const all = parseEventLogs({ abi: decisionsAbi, logs });
  const start = all.findLastIndex((log) => log.eventName === "Decided" && log.args.attempt === state.attempt);
  const events = all.slice(start);
  const decided = all[start];
  const isWhole = state.status !== "executed" || events.some((log) => log.eventName === "Executed");
  if (decided?.eventName !== "Decided" || !isWhole) {
    throw new QuorateError(
      "unavailable",
      `The RPC lacks events of decision ${decisionId}. Try again, or use another RPC.`,
    );
  }

  const held = events.find((log) => log.eventName === "Held");
  const ended = events.find((log) => log.eventName === "Executed" || log.eventName === "Confirmed");
  const confirmedBy = ended?.args.confirmedBy ?? zeroAddress;
  return {
    ...state,
    decisionId,
    hold: nameOf(holds, (held ?? decided).args.hold),
    action: decided.args.action,
    bounds: [...decided.args.bounds],
    ...(confirmedBy !== zeroAddress && { confirmedBy }),
    txHashes: [...new Set(events.map((log) => log.transactionHash))],
  };
}
