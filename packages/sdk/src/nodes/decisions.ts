import {
  decisionIdOf,
  hasAction,
  type InteractionRecord,
  type Introduction,
  introductionOf,
  proposalKeyOf,
  requestOf,
  responseOf,
} from "@quorate/protocol";
import { checkExecution, type Decision, getAgent } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf } from "./committee.ts";
import { withHints } from "./hints.ts";
import { getEntriesIn, getRecords } from "./history.ts";

/** A decision on chain, and what its record adds for a caller who may read it. */
export type DecisionReport = Decision & {
  key?: string;
  /** The invoice number or the like, where `key` is something else, such as a message's ID. */
  reference?: string;
  reason?: string;
  simulation?: Introduction;
  seq?: number;
  /** Why an approved action has not run. */
  blocked?: string;
  /** Whether the key had been sent before, so that nothing new happened. */
  repeated: boolean;
};

export function reportOf(decision: Decision, seq: number, record: InteractionRecord): DecisionReport {
  const key = proposalKeyOf(record);
  const { reference } = record.header.bill ?? requestOf(record)?.proposal?.bill ?? {};
  const reason = responseOf(record);
  const simulation = introductionOf(record);
  return { ...decision, key, ...(reference && { reference }), reason, simulation, seq, repeated: false };
}

/** Adds to a decision the agent's reason and simulation, and why it cannot run if it cannot. */
export async function explainDecision(
  connection: Connection,
  nodes: NodeClient,
  decision: Decision,
): Promise<DecisionReport> {
  const { agentId, decisionId, attempt, decidedAt } = decision;
  const committee = await committeeOf(connection, await getAgent(connection, agentId));
  const entries = await getEntriesIn(withHints(connection, nodes), agentId, decidedAt);
  // The chain's word on a decision stands even when no member is there to explain it.
  const records = await getRecords(connection, nodes, { agentId, committee, entries }).catch(() => undefined);
  const blocked = isRunnable(decision) ? await checkExecution(connection, decision) : undefined;

  for (const { seq, record: hash } of entries) {
    const record = records?.get(hash);
    const verdict = record?.header.verdict;
    if (record && verdict?.attempt === attempt && decisionIdOf(agentId, verdict.key) === decisionId) {
      return { ...reportOf(decision, seq, record), blocked };
    }
  }
  return { ...decision, blocked, repeated: false };
}

export function isRunnable({ status, action }: Decision): boolean {
  return status === "approved" && hasAction(action);
}
