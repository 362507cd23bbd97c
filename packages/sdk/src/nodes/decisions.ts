import {
  committerRoutes,
  decisionIdOf,
  hasAction,
  type InteractionRecord,
  type Introduction,
  introductionOf,
  QuorateError,
  requestOf,
  responseOf,
  sleep,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { floorOf } from "../chain/floor.ts";
import { checkExecution, type Decision, getAgent, getDecision, signConfirmation } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, MEMBER_MS, toEveryMember } from "./committee.ts";
import { withHints } from "./hints.ts";
import { getEntriesIn, getRecords } from "./history.ts";

/** A decision on chain, and what its record adds for a caller who may read it. */
export type DecisionReport = Decision & {
  key?: string;
  reason?: string;
  simulation?: Introduction;
  seq?: number;
  /** Why an approved action has not run. */
  blocked?: string;
  /** Whether the key had been sent before, so that nothing new happened. */
  repeated: boolean;
};

/** How long a caller waits for a relayer. */
const RELAY_MS = 60_000;

function reportOf(decision: Decision, seq: number, record: InteractionRecord): DecisionReport {
  const key = requestOf(record)?.proposal?.key;
  const reason = responseOf(record);
  const simulation = introductionOf(record);
  return { ...decision, key, reason, simulation, seq, repeated: false };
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

function isRunnable({ status, action }: Decision): boolean {
  return status === "approved" && hasAction(action);
}

/** Reads a decision until `isSettled`, or until a relayer has had its time. */
async function watchDecision(
  connection: Connection,
  decisionId: Hash,
  isSettled: (decision: Decision) => Promise<boolean>,
): Promise<{ decision: Decision; timedOut: boolean }> {
  const end = Date.now() + RELAY_MS;
  for (let waitMs = 20; ; waitMs = Math.min(waitMs * 2, 2_000)) {
    const decision = await getDecision(connection, decisionId);
    const timedOut = Date.now() > end;
    if (decision && (await isSettled(decision))) return { decision, timedOut: false };
    if (decision && timedOut) return { decision, timedOut };
    if (timedOut)
      throw new QuorateError("timeout", `The RPC has no decision ${decisionId}. Check that it is in sync.`);
    await sleep(waitMs);
  }
}

/** Waits until a decision is executed, rejected, waiting for a person or unable to run. */
export async function awaitOutcome(
  connection: Connection,
  decisionId: Hash,
): Promise<{ decision: Decision; blocked: string | undefined }> {
  let blocked: string | undefined;
  const { decision, timedOut } = await watchDecision(connection, decisionId, async (it) => {
    // It may have been executed between the two reads, so a reason counts only when it is seen twice.
    const before = blocked;
    blocked = isRunnable(it) ? await checkExecution(connection, it) : undefined;
    return !isRunnable(it) || (before !== undefined && blocked !== undefined);
  });
  return { decision, blocked: timedOut ? "No relayer has executed it yet. Anyone may." : blocked };
}

/** Waits until the decision of a proposal's interaction is executed, rejected, waiting or unable to run. */
export async function awaitDecision(
  connection: Connection,
  { seq, record }: { seq: number; record: InteractionRecord },
): Promise<DecisionReport> {
  const { job, verdict } = record.header;
  if (!verdict)
    throw new QuorateError("invalid_input", `Interaction ${seq} has no verdict. Give a proposal's.`);
  const { decision, blocked } = await awaitOutcome(connection, decisionIdOf(job.agentId, verdict.key));
  return { ...reportOf(decision, seq, record), blocked };
}

/** Signs a waiting decision as its approver, has it relayed, and waits until it has run. */
export async function confirmDecision(
  connection: Connection,
  nodes: NodeClient,
  decision: Decision,
): Promise<DecisionReport> {
  const committee = await committeeOf(connection, await getAgent(connection, decision.agentId));
  const confirmation = await signConfirmation(connection, nodes.signer, decision);
  await toEveryMember(committee, (member) =>
    nodes.call(
      member,
      committerRoutes.submitConfirmation,
      { confirmation, after: floorOf(connection) },
      { timeoutMs: MEMBER_MS },
    ),
  );
  const watched = await watchDecision(
    withHints(connection, nodes),
    decision.decisionId,
    async (it) => it.status !== decision.status,
  );
  const report = await explainDecision(connection, nodes, watched.decision);
  return watched.timedOut ? { ...report, blocked: "No relayer has sent the confirmation yet." } : report;
}
