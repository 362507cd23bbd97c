import {
  backoffMs,
  type Committee,
  type Confirmation,
  committerRoutes,
  decisionIdOf,
  describeCause,
  type ErrorOutcome,
  errorJson,
  failedAfter,
  failedBefore,
  type InteractionRecord,
  QuorateError,
  sleep,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { floorOf } from "../chain/floor.ts";
import { checkConfirmation, type Decision, getAgent, getDecision, signConfirmation } from "../chain/index.ts";
import { reread } from "../chain/reread.ts";
import type { Connection } from "../connection.ts";
import { whyPaidTwice } from "../runs/twins.ts";
import { type NodeClient, neverConnected } from "./client.ts";
import { committeeOf, MEMBER_MS, mostTelling } from "./committee.ts";
import {
  type DecisionReport,
  explainDecision,
  findObstacle,
  isRunnable,
  type Obstacle,
  reportOf,
} from "./decisions.ts";
import { howToFind } from "./ending.ts";
import { withHints } from "./hints.ts";
import { knownOf } from "./interaction.ts";

/** How long a caller waits for a relayer. */
const RELAY_MS = 60_000;

/** Reads a decision until `isSettled`, or until a relayer has had its time. */
async function watchDecision(
  connection: Connection,
  decisionId: Hash,
  isSettled: (decision: Decision) => Promise<boolean>,
): Promise<{ decision: Decision; timedOut: boolean }> {
  const end = Date.now() + RELAY_MS;
  for (let retries = 0; ; retries++) {
    const decision = await reread(() => getDecision(connection, decisionId));
    const timedOut = Date.now() > end;
    if (decision && (await isSettled(decision))) return { decision, timedOut: false };
    if (decision && timedOut) return { decision, timedOut };
    if (timedOut)
      throw new QuorateError("timeout", `The RPC has no decision ${decisionId}. Check that it is in sync.`);
    await sleep(backoffMs(retries, { firstMs: 20 }));
  }
}

/** Waits until a decision is executed, rejected, waiting for a person or unable to run. */
export async function awaitOutcome(
  connection: Connection,
  decisionId: Hash,
): Promise<Obstacle & { decision: Decision }> {
  let obstacle: Obstacle = {};
  const { decision, timedOut } = await watchDecision(connection, decisionId, async (it) => {
    // It may have been executed between the two reads, so a reason counts only when it is seen twice.
    const before = obstacle.blocked;
    obstacle = await reread(() => findObstacle(connection, it));
    return !isRunnable(it) || (before !== undefined && obstacle.blocked !== undefined);
  });
  return {
    decision,
    ...(timedOut
      ? { blocked: "No relayer has executed it yet. Anyone may, by calling Decisions.execute." }
      : obstacle),
  };
}

/** Waits until the decision of a proposal's interaction is executed, rejected, waiting or unable to run. */
export async function awaitDecision(
  connection: Connection,
  { seq, record }: { seq: number; record: InteractionRecord },
): Promise<DecisionReport> {
  const { job, verdict } = record.header;
  if (!verdict)
    throw new QuorateError(
      "invalid_input",
      `Interaction ${seq} has no verdict. Give the interaction of a proposal.`,
    );
  const { decision, ...obstacle } = await awaitOutcome(
    connection,
    decisionIdOf(job.agentId, verdict.key),
  ).catch((error) => {
    throw failedAfter(error, knownOf({ seq, record }));
  });
  return { ...reportOf(connection, decision, { seq, record }), ...obstacle };
}

/**
 * Signs a waiting decision as its approver, has it relayed, and waits until it has run. If no relayer sends it in
 * time, the report's `outcome` is `may-still`. Confirming again is safe.
 *
 * @example
 * const decision = await findDecision(connection, { agentId, key: "invoice-42" });
 * if (decision?.status === "awaiting-human") {
 *   // Show the approver `getTerms` first. `nodes` must sign as the approver.
 *   const { status, outcome } = await confirmDecision(connection, nodes, decision);
 * }
 */
export async function confirmDecision(
  connection: Connection,
  nodes: NodeClient,
  decision: Decision & { key?: string | undefined },
): Promise<DecisionReport & { outcome?: ErrorOutcome }> {
  const { agentId, decisionId, key } = decision;
  const subject = { agentId, ...(key !== undefined && { key }) };
  const find = key === undefined ? `\`quorate decision list ${agentId}\`` : howToFind(subject);
  const unknown = `The confirmation was sent, so the action may still run. See ${find}.`;
  const { committee, confirmation } = await sign(connection, nodes, decision).catch(failedBefore);

  const input = { confirmation, after: floorOf(connection) };
  const results = await Promise.allSettled(
    committee.members.map((member) =>
      nodes.call(member, committerRoutes.submitConfirmation, input, { timeoutMs: MEMBER_MS }),
    ),
  );
  const errors = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
  if (errors.length === results.length) {
    const cause = mostTelling(errors);
    if (errors.every(neverConnected)) return failedBefore(cause);
    // Whoever has seen the signature can send it, whatever they answered.
    const { code } = errorJson(cause);
    const told = { cause, outcome: "may-still", subject } as const;
    throw new QuorateError(
      code === "network_down" ? "timeout" : code,
      `${describeCause(cause)} ${unknown}`,
      told,
    );
  }

  const watched = await watchDecision(
    withHints(connection, nodes),
    decisionId,
    async (it) => it.status !== decision.status,
  ).catch((error) => {
    throw failedAfter(error, { words: unknown, outcome: "may-still", subject });
  });
  // The chain has said how it ended, and no failure to explain that may hide it.
  const report = await reread(() => explainDecision(connection, nodes, watched.decision)).catch(
    (): DecisionReport => ({ ...watched.decision, repeated: false }),
  );
  if (!watched.timedOut) return report;
  const blocked =
    "No relayer has sent the confirmation yet. It may still run, unless the decision is cancelled.";
  return { ...report, blocked, outcome: "may-still" };
}

/** A signature cannot be taken back, so one that would fail now is never sent. */
async function sign(
  connection: Connection,
  nodes: NodeClient,
  decision: Decision,
): Promise<{ committee: Committee; confirmation: Confirmation }> {
  const twice = await whyPaidTwice(withHints(connection, nodes), { repeated: false, ...decision });
  if (twice) throw new QuorateError("already_decided", `Nothing was signed. ${twice}`);
  const committee = await committeeOf(connection, await getAgent(connection, decision.agentId));
  const confirmation = await signConfirmation(connection, nodes.signer, decision);
  const problem = await checkConfirmation(connection, confirmation);
  if (problem) throw new QuorateError("reverted", `The confirmation would fail: ${problem}`);
  return { committee, confirmation };
}
