import {
  committerRoutes,
  decisionIdOf,
  type InteractionRecord,
  QuorateError,
  sleep,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { floorOf } from "../chain/floor.ts";
import { checkExecution, type Decision, getAgent, getDecision, signConfirmation } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, MEMBER_MS, toEveryMember } from "./committee.ts";
import { type DecisionReport, explainDecision, isRunnable, reportOf } from "./decisions.ts";
import { withHints } from "./hints.ts";

/** How long a caller waits for a relayer. */
const RELAY_MS = 60_000;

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
