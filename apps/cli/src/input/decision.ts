import { parseKey } from "@quorate/forms/key";
import type { OpenAgent } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { QuorateError } from "@quorate/protocol";
import { type Decision, explainDecision, getDecision } from "@quorate/sdk";
import { isHash } from "viem";
import { lookUnder, requireDecision, type UnderKey } from "./undecided.ts";

export type DecisionOptions = { key?: string; proposer?: string };

export async function resolveKey(opened: OpenAgent, options: DecisionOptions): Promise<UnderKey> {
  const { home, nodes } = opened;
  const key = parseKey(options.key);
  const byId = isHash(key) && (await getDecision(opened.connection, key.toLowerCase() as typeof key));
  if (byId && byId.agentId === opened.agent.agentId) return lookUnderId(opened, byId);
  const proposer =
    options.proposer === undefined ? nodes.signer.address : await resolveSigner(home, options.proposer);
  return lookUnder(opened, key, { proposer, isNamed: options.proposer !== undefined });
}

/** A decision's ID stands in for its key, if the caller may not read that. */
async function lookUnderId(opened: OpenAgent, decision: Decision): Promise<UnderKey> {
  const { connection, nodes } = opened;
  const { key = decision.decisionId, proposer } = await explainDecision(connection, nodes, decision);
  const under = await lookUnder(opened, key, {
    proposer: proposer ?? nodes.signer.address,
    isNamed: proposer !== undefined,
  });
  const isSame = under.decision?.decisionId === decision.decisionId;
  return isSame ? under : { ...under, decision: { ...decision, key } };
}

export async function resolveDecision(
  opened: OpenAgent,
  options: DecisionOptions,
): Promise<Decision & { key: string }> {
  return requireDecision(opened, await resolveKey(opened, options));
}

/** Refuses a decision that can no longer be confirmed or cancelled. */
export function requireOpen({ key, status }: Decision & { key: string }, verb: string): void {
  if (status === "approved" || status === "awaiting-human") return;
  const fix =
    status === "executed"
      ? "It is final."
      : "To try it again, use quorate decision retry, or propose it with --retry.";
  throw new QuorateError(
    "already_decided",
    `Decision ${JSON.stringify(key)} is ${status}, so it cannot be ${verb}. ${fix}`,
  );
}
