// An agent's decisions from their events alone, so that a caller reads the state of only those that it wants.
import { decisionsAbi } from "@quorate/contracts";
import { type Action, decisionStatuses, groupBy, hasAction, sameJson } from "@quorate/protocol";
import { type Hash, parseEventLogs } from "viem";
import type { Connection } from "../connection.ts";
import { decisionTopics, toMinedLog } from "./decision-logs.ts";
import { type Decision, getDecisionState, getLoggedDecision } from "./decisions.ts";
import { getLogs, type MinedLog, sinceDeployment } from "./logs.ts";
import { getBlockNumber, readEach } from "./rpc.ts";
import { getLogsIfFew, getNewestLogs } from "./search.ts";

export type Outline = {
  decisionId: Hash;
  /** Of its latest verdict. */
  blockNumber: number;
  /** No event has ended it. An expiry has none, and nor has a cancellation by a change to the agent. */
  mayBeOpen: boolean;
  /** Its action, if that has run. */
  executed?: Action | undefined;
};

function outlinesIn(logs: MinedLog[]): Outline[] {
  const byId = groupBy(parseEventLogs({ abi: decisionsAbi, logs }), ({ topics }) => topics[2] as Hash);
  return [...byId].flatMap(([decisionId, events]) => {
    const [decided, last] = [events.findLast((it) => it.eventName === "Decided"), events.at(-1)];
    if (decided?.eventName !== "Decided") return [];
    const isRejected = decisionStatuses[decided.args.status - 1] === "rejected";
    return {
      decisionId,
      blockNumber: Number(decided.blockNumber),
      mayBeOpen: !isRejected && (last === decided || last?.eventName === "Held"),
      executed: last?.eventName === "Executed" ? decided.args.action : undefined,
    };
  });
}

/** One honest member is enough to keep a decision open, or to keep it from passing for executed. */
function merge(accounts: readonly Outline[]): Outline[] {
  return [...groupBy(accounts, ({ decisionId }) => decisionId)].map(([decisionId, all]) => ({
    decisionId,
    blockNumber: Math.max(...all.map(({ blockNumber }) => blockNumber)),
    mayBeOpen: all.some(({ mayBeOpen }) => mayBeOpen),
    executed: all.every((it) => it.executed && sameJson(it.executed, all[0]?.executed))
      ? all[0]?.executed
      : undefined,
  }));
}

/**
 * An agent's decisions, newest first, in a few calls however many there are. Where the RPC gives few blocks of
 * logs in a call it is the members' word, so read a decision before saying anything of it.
 */
export async function outlineDecisions(connection: Connection, agentId: number): Promise<Outline[]> {
  const toBlock = await getBlockNumber(connection);
  const whole = {
    ...decisionTopics(connection, agentId),
    ...sinceDeployment(connection, { fromBlock: 0, toBlock }),
  };

  async function fromMembers(): Promise<Outline[]> {
    const answers = (await connection.hints?.decisions(agentId)) ?? [];
    if (answers.length === 0) return outlinesIn(await getLogs(connection, whole));
    const said = answers.flat().map(({ decisionId, blockNumber, logs }): Outline => {
      const outlines = outlinesIn(logs.map((log) => toMinedLog(connection, log)));
      const own = outlines.find((it) => it.decisionId === decisionId && it.blockNumber === blockNumber);
      return own ?? { decisionId, blockNumber, mayBeOpen: true };
    });
    // A member knows nothing yet of the newest blocks.
    const newest = await getNewestLogs(connection, whole);
    return merge([...said, ...outlinesIn(newest)]);
  }

  const logs = await getLogsIfFew(connection, whole);
  return (logs ? outlinesIn(logs) : await fromMembers()).sort((a, b) => b.blockNumber - a.blockNumber);
}

/** Whether a decision can still be signed, run or cancelled. */
export function isOpen({ status, action }: Pick<Decision, "status" | "action">): boolean {
  return status === "awaiting-human" || (status === "approved" && hasAction(action));
}

/** Those of an agent's `outlines` that the chain says are open. */
export async function getOpenDecisions(
  connection: Connection,
  agentId: number,
  outlines: readonly Outline[],
): Promise<Decision[]> {
  const candidates = outlines.filter(({ mayBeOpen }) => mayBeOpen);
  if (candidates.length === 0) return [];
  const toBlock = await getBlockNumber(connection);
  const decisions = await readEach(candidates, async ({ decisionId }) => {
    const state = await getDecisionState(connection, decisionId, { blockNumber: toBlock });
    if (state?.agentId !== agentId || !["awaiting-human", "approved"].includes(state.status)) return [];
    return [(await getLoggedDecision(connection, { decisionId, state, toBlock })).decision];
  });
  return decisions.flat().filter(isOpen);
}
