import type { OpenAgent } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/address";
import { invalidInput, QuorateError } from "@quorate/protocol";
import { type Decision, explainDecision, getDecision } from "@quorate/sdk";
import { isHash } from "viem";
import { lookUnder, requireDecision, type UnderKey } from "./undecided.ts";

export type DecisionOptions = { key?: string; proposer?: string };

const LONGEST_KEY = 200;

/** A key that only looks like another would let one invoice be paid twice, so none may hide a character. */
export function parseKey(key: string | undefined): string {
  if (!key?.trim())
    throw invalidInput("The decision has no key. Name it with --key, such as --key invoice-42.");
  if (key.length > LONGEST_KEY)
    throw invalidInput(`The key is too long. Use at most ${LONGEST_KEY} characters.`);
  if (key !== key.trim() || /[\p{Cc}\p{Cf}]/u.test(key)) {
    throw invalidInput(
      `The key ${JSON.stringify(key)} has an invisible character or a space at one end. Remove it.`,
    );
  }
  return key;
}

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
