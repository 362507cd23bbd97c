import type { Home } from "@quorate/home/open";
import { decisionIdOf, hashDecisionKey } from "@quorate/protocol";
import { type ChainRequest, type Connection, createNodeClient, explainChainRequest } from "@quorate/sdk";
import { formatCoin, getDecisionState, getRequestMade } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import type { Outcome } from "../agents/owner.ts";
import { describeOutcome, outcomeJson } from "./agent.ts";
import { type Output, quoted } from "./terminal.ts";

type Decided = { decisionId: Hash; status: string; attempt: number };

/** The decision under a settled proposal's key: its asker's own where anyone may propose, else the shared one. */
async function decisionOf(connection: Connection, request: ChainRequest): Promise<Decided | undefined> {
  const { id, agentId, asker, outcome } = request;
  const hasVerdict = outcome === "approved" || outcome === "rejected";
  const key = hasVerdict ? (await getRequestMade(connection, id))?.proposal?.key : undefined;
  for (const keyHash of key === undefined ? [] : [hashDecisionKey(key, asker), hashDecisionKey(key)]) {
    const decisionId = decisionIdOf(agentId, keyHash);
    const state = await getDecisionState(connection, decisionId);
    if (state) return { decisionId, status: state.status, attempt: state.attempt };
  }
  return undefined;
}

function describeTip(connection: Connection, { id, tip, outcome, reclaimed }: ChainRequest): string[] {
  if (tip === 0n) return [];
  const subject = `The tip of ${formatCoin(connection, tip)}`;
  if (reclaimed) return [`${subject} is back with the asker.`];
  if (outcome === "pending") return [`${subject} is held by the ledger.`];
  if (outcome !== "refused" && outcome !== "expired") return [`${subject} went to the executor.`];
  return [`${subject} can be taken back: quorate request reclaim ${id}`];
}

/** Prints a request as it stands, with what its committee will tell the key in use. */
export async function reportRequest(
  output: Output,
  home: Home,
  request: ChainRequest,
  outcome: Outcome = { sent: [], unsigned: [] },
): Promise<void> {
  const { connection } = home;
  const { id, agentId, asker, seq } = request;
  const nodes = createNodeClient(connection.deployment, home.signer(asker));
  const { response = null, reason = null } = await explainChainRequest(connection, nodes, request);
  const decision = (await decisionOf(connection, request)) ?? null;
  output.result({ ...request, response, reason, decision, ...outcomeJson(outcome) }, [
    `Request ${id}, from ${asker} to agent ${agentId}: ${request.outcome}${seq > 0 ? ` in interaction #${seq}` : ""}`,
    ...[response, reason].flatMap((text) => (text === null ? [] : quoted(text))),
    ...(decision
      ? [`Its key's decision is ${decision.status}${decision.attempt > 1 ? ", on a later attempt" : ""}.`]
      : []),
    ...describeTip(connection, request),
    ...describeOutcome(outcome),
  ]);
}
