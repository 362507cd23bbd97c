// An agent's decisions from their events alone, so that a caller reads the state of only those that it wants.
import { decisionsAbi } from "@quorate/contracts";
import { type Action, decisionStatuses, groupBy, hasAction, type Pin, sameJson } from "@quorate/protocol";
import pMap from "p-map";
import { type Hash, parseEventLogs } from "viem";
import { getPin } from "../blocks.ts";
import type { Connection } from "../connection.ts";
import { MAX_BATCH } from "./batch.ts";
import { isCaching } from "./cache.ts";
import { decisionTopics, toMinedLog } from "./decision-logs.ts";
import {
  type Decision,
  type DecisionState,
  getDecisionState,
  getLoggedDecision,
  type LoggedDecision,
} from "./decisions.ts";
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
  /** Its events, unless the outline is the members' word. */
  logs?: MinedLog[] | undefined;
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
      logs: events,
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
export async function outlineDecisions(
  connection: Connection,
  agentId: number,
  pin?: Pin,
): Promise<Outline[]> {
  const toBlock = pin?.number ?? (await getBlockNumber(connection));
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

/**
 * The decisions of these outlines at `pin`, but for any that is not the agent's or whose state is not wanted. On a
 * connection that caches, their states take one call.
 */
export async function readOutlined(
  connection: Connection,
  { agentId, outlines, pin }: { agentId: number; outlines: readonly Outline[]; pin: Pin },
  isWanted = (_state: DecisionState) => true,
): Promise<LoggedDecision[]> {
  const withState = async (outline: Outline) => {
    const state = await getDecisionState(connection, outline.decisionId, { blockHash: pin.hash });
    return state?.agentId === agentId && isWanted(state) ? [{ ...outline, state }] : [];
  };
  const wanted = await (isCaching(connection)
    ? pMap(outlines, withState, { concurrency: MAX_BATCH })
    : readEach(outlines, withState));
  return readEach(wanted.flat(), ({ decisionId, state, logs }) =>
    getLoggedDecision(connection, { decisionId, state, toBlock: pin.number }, logs),
  );
}

/** Those of an agent's `outlines` that the chain says are open. */
export async function getOpenDecisions(
  connection: Connection,
  agentId: number,
  outlines: readonly Outline[],
  pin?: Pin,
): Promise<Decision[]> {
  const candidates = outlines.filter(({ mayBeOpen }) => mayBeOpen);
  if (candidates.length === 0) return [];
  const query = { agentId, outlines: candidates, pin: pin ?? (await getPin(connection)) };
  const logged = await readOutlined(connection, query, ({ status }) =>
    ["awaiting-human", "approved"].includes(status),
  );
  return logged.map(({ decision }) => decision).filter(isOpen);
}
