import {
  decisionIdOf,
  hasAction,
  hashDecisionKey,
  type InteractionRecord,
  type Introduction,
  introductionOf,
  type LandedEntry,
  proposalKeyOf,
  requestOf,
  responseOf,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { getPin } from "../blocks.ts";
import { checkExecution, type Decision, getAgent } from "../chain/index.ts";
import { getAwaitedFunder } from "../chain/mandates.ts";
import { runOf } from "../chain/runs.ts";
import type { Connection } from "../connection.ts";
import { lineNamesOf, paymentsOf } from "../runs/payments.ts";
import { claims, discrepancyOf, NO_RECORD } from "../terms/discrepancy.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf } from "./committee.ts";
import { withHints } from "./hints.ts";
import { getEntriesIn, getRecords } from "./history.ts";

/** A decision on chain, and what its record adds for a caller who may read it. */
export type DecisionReport = Decision & {
  key?: string;
  /** Whose key it is, where each proposer has their own. */
  proposer?: Address;
  /** The invoice number or the like, where `key` is something else, such as a message's ID. */
  reference?: string;
  /** The agent's reason for its verdict. */
  reason?: string;
  simulation?: Introduction;
  /** The place of its interaction in the agent's history. */
  seq?: number;
  /** How the record disagrees with the verdict on chain. Its reason and simulation are then left out. */
  discrepancy?: string;
  /** Why an approved action has not run. */
  blocked?: string;
  /** The funder whose approval an open run lacks, since it is above the mandate. */
  awaitsFunder?: Address;
  /** The key of each line of a run, in the action's order, and its reference. */
  lineKeys?: { key: string; reference?: string }[];
  /** Whether the key had been sent before, so that nothing new happened. */
  repeated: boolean;
};

/** A record's key, if it is the one that a decision's ID was made from. */
export function keyIn(
  record: InteractionRecord,
  { agentId, decisionId }: Pick<Decision, "agentId" | "decisionId">,
): string | undefined {
  const key = proposalKeyOf(record);
  const isUnder = (scope?: Address): boolean =>
    key !== undefined && decisionIdOf(agentId, hashDecisionKey(key, scope)) === decisionId;
  return isUnder() || isUnder(record.header.asker) ? key : undefined;
}

/** A record's words are given only with the verdict that they are true of. */
export function reportOf(
  { deployment }: Pick<Connection, "deployment">,
  decision: Decision,
  { seq, record }: { seq: number; record: InteractionRecord },
): DecisionReport {
  const { agentId, decisionId } = decision;
  const { asker, bill } = record.header;
  const key = keyIn(record, decision);
  const isOwn = key !== undefined && decisionIdOf(agentId, hashDecisionKey(key, asker)) === decisionId;
  const named = {
    ...decision,
    ...(key !== undefined && { key }),
    ...(isOwn && { proposer: asker }),
    repeated: false,
  };
  // It has been tried again since.
  if (!claims(record, decision)) return named;
  const discrepancy = discrepancyOf(deployment, record, decision);
  if (discrepancy) return { ...named, seq, discrepancy };
  const { reference } = bill ?? requestOf(record)?.proposal?.bill ?? {};
  const [reason, simulation] = [responseOf(record), introductionOf(record)];
  const whole = { bill: {}, keyHash: decisionId, proposer: asker, time: 0 };
  const names = lineNamesOf({ header: record.header, request: requestOf(record) });
  const lineKeys = paymentsOf({ deployment }, decision.action, whole, names).flatMap(
    ({ bill: { key, reference } }) => (key === undefined ? [] : { key, ...(reference && { reference }) }),
  );
  const isNamed = names.length > 0 && lineKeys.length === names.length;
  return { ...named, ...(reference && { reference }), ...(isNamed && { lineKeys }), reason, simulation, seq };
}

/** The report of a decision, from those `records` of its block's `entries` that the caller could get. */
export function reportFrom(
  connection: Pick<Connection, "deployment">,
  decision: Decision,
  entries: readonly LandedEntry[],
  records: ReadonlyMap<Hash, InteractionRecord> | undefined,
): DecisionReport {
  const commit = entries.filter(({ txHash }) => txHash === decision.txHashes[0]);
  for (const { seq, record: hash } of commit) {
    const record = records?.get(hash);
    if (record && claims(record, decision)) return reportOf(connection, decision, { seq, record });
  }
  const isWhole = commit.length > 0 && commit.every(({ record }) => records?.has(record));
  return { ...decision, ...(isWhole && { discrepancy: NO_RECORD }), repeated: false };
}

/** Adds to a decision the agent's reason and simulation, and why it cannot run if it cannot. */
export async function explainDecision(
  connection: Connection,
  nodes: NodeClient,
  decision: Decision,
): Promise<DecisionReport> {
  const { agentId, decidedAt } = decision;
  const committee = await committeeOf(connection, await getAgent(connection, agentId));
  const entries = await getEntriesIn(withHints(connection, nodes), agentId, decidedAt);
  // A decision's on-chain state is returned even when no member is there to explain it.
  const records = await getRecords(connection, nodes, { agentId, committee, entries }).catch(() => undefined);
  return {
    ...reportFrom(connection, decision, entries, records),
    ...(await findObstacle(connection, decision)),
  };
}

export type Obstacle = Pick<DecisionReport, "blocked" | "awaitsFunder">;

/** What keeps an open decision from running, besides its approver. */
export async function findObstacle(connection: Connection, decision: Decision): Promise<Obstacle> {
  const blocked = isRunnable(decision) ? await checkExecution(connection, decision) : undefined;
  const mayWait =
    (blocked || decision.status === "awaiting-human") && runOf(connection, decision.action)?.funder;
  const awaitsFunder =
    mayWait && (await getAwaitedFunder(connection, decision.action, await getPin(connection)));
  if (!awaitsFunder) return { blocked };
  return {
    blocked: `The run is above its mandate, so all of it waits for its funder, ${awaitsFunder}, to approve it.`,
    awaitsFunder,
  };
}

export function isRunnable({ status, action }: Decision): boolean {
  return status === "approved" && hasAction(action);
}
