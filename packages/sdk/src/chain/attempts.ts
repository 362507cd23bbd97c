// The verdicts that a decision's state no longer shows.
import { decisionsAbi } from "@quorate/contracts";
import {
  type Action,
  type Bound,
  type DecisionStatus,
  decisionStatuses,
  type LandedEntry,
  QuorateError,
  sameJson,
} from "@quorate/protocol";
import { type Hash, parseEventLogs } from "viem";
import type { Connection } from "../connection.ts";
import { nameOf } from "./contracts.ts";
import { decisionTopics } from "./decision-logs.ts";
import type { Decision } from "./decisions.ts";
import { type MinedLog, sinceDeployment } from "./logs.ts";
import { getLogsAt, getLogsIfFew, retryUntilWhole } from "./search.ts";

/** One verdict on chain, with the status that it began in. */
export type Attempt = {
  agentId: number;
  decisionId: Hash;
  attempt: number;
  status: DecisionStatus;
  action: Action;
  bounds: readonly Bound[];
  txHash: Hash;
};

export function attemptsIn(logs: MinedLog[]): Attempt[] {
  return parseEventLogs({ abi: decisionsAbi, eventName: "Decided", logs }).map(
    ({ args, transactionHash }) => ({
      agentId: Number(args.agentId),
      decisionId: args.decisionId,
      attempt: args.attempt,
      status: nameOf(decisionStatuses, args.status - 1),
      action: args.action,
      bounds: args.bounds,
      txHash: transactionHash,
    }),
  );
}

/** An agent's logs in the blocks of these interactions, among which are their verdicts. It throws if the RPC lags. */
export async function getVerdictLogs(
  connection: Connection,
  agentId: number,
  entries: readonly LandedEntry[],
): Promise<MinedLog[]> {
  const { Decisions, InteractionLedger } = connection.deployment.contracts;
  // A backend that lags gives no logs and no error. The ledger's own show that it has the block.
  const filter = { ...decisionTopics(connection, agentId), address: [Decisions, InteractionLedger] };
  const isWhole = (logs: MinedLog[]): boolean => {
    const shown = new Set(logs.map((log) => log.transactionHash));
    return entries.every(({ txHash }) => shown.has(txHash));
  };
  const blocks = entries.map(({ blockNumber }) => blockNumber);
  const logs = await retryUntilWhole(() => getLogsAt(connection, filter, blocks), isWhole);
  if (isWhole(logs)) return logs;
  throw new QuorateError(
    "unavailable",
    `The RPC lacks logs of agent ${agentId}. Let it catch up, or use another.`,
  );
}

/**
 * Whether someone who saw an earlier attempt could be mistaken about this one: its action differs, or its bounds
 * are looser. An attempt that the RPC cannot show counts as different.
 *
 * @example
 * const decision = await findDecision(connection, { agentId, key: "invoice-42" });
 * if (decision && (await hasChanged(connection, decision))) console.warn("Read the terms again.");
 */
export async function hasChanged(connection: Connection, decision: Decision): Promise<boolean> {
  if (decision.attempt === 1) return false;
  const earlier = (await findAttempts(connection, decision)).filter((it) => it.attempt < decision.attempt);
  const isWhole = new Set(earlier.map(({ attempt }) => attempt)).size === decision.attempt - 1;
  return !isWhole || earlier.some((it) => differs(decision, it));
}

export function differs(
  now: Pick<Attempt, "action" | "bounds">,
  seen: Pick<Attempt, "action" | "bounds" | "status">,
): boolean {
  if (!sameJson(now.action, seen.action)) return true;
  // A rejection has no bounds. With none, a token that has no budget may fall freely.
  if (seen.status === "rejected") return false;
  const least = ({ bounds }: typeof now, asset: string): bigint | undefined =>
    bounds.find((it) => it.asset === asset)?.min;
  return [...now.bounds, ...seen.bounds].some(({ asset }) => {
    const min = least(now, asset);
    return min === undefined || min < (least(seen, asset) ?? 0n);
  });
}

/** A decision's verdicts up to its latest, as far as the RPC shows them. */
export async function findAttempts(
  connection: Connection,
  { agentId, decisionId, decidedAt }: Decision,
): Promise<Attempt[]> {
  const filter = decisionTopics(connection, agentId, decisionId);
  const range = sinceDeployment(connection, { fromBlock: 0, toBlock: decidedAt });
  const all = await getLogsIfFew(connection, { ...filter, ...range });
  if (all) return attemptsIn(all);
  const hints = (await connection.hints?.decisions(agentId, decisionId))?.flat() ?? [];
  const blocks = hints.flatMap((hint) => [hint, ...hint.logs]).map(({ blockNumber }) => blockNumber);
  const isInRange = (number: number): boolean => range.fromBlock <= number && number <= range.toBlock;
  return attemptsIn(await getLogsAt(connection, filter, blocks.filter(isInRange)));
}
