import type { OpenAgent } from "@quorate/home/open";
import { decisionIdOf, hashDecisionKey, isQuorateError, isRetryable, QuorateError } from "@quorate/protocol";
import {
  type Decision,
  findDecision,
  findUndecided,
  getDecision,
  getDefinition,
  type UndecidedProposal,
} from "@quorate/sdk";
import type { Address } from "viem";

/** All that stands under a key: its decision on chain, and the proposals that have no verdict. */
export type UnderKey = {
  key: string;
  decision: (Decision & { key: string }) | undefined;
  undecided: UndecidedProposal[];
  /** Whether too few members could say, so that there may be proposals which are not listed. */
  isBlind: boolean;
};

const BLIND =
  "Too few members of its committee could say whether a proposal waits, so one may still happen. Check that they are running.";

/** Why a decision that has ended may not be the last under its key. */
export function doubtOf({ undecided, isBlind }: UnderKey): string | undefined {
  if (isBlind) return BLIND;
  const later = undecided.find(({ outcome }) => outcome !== "did-not");
  return (
    later && `Attempt ${later.request.proposal.attempt} was proposed, and may still happen if it has not yet.`
  );
}

export async function lookUnder(
  opened: OpenAgent,
  key: string,
  { proposer, isNamed }: { proposer: Address; isNamed: boolean },
): Promise<UnderKey> {
  const { connection, agent } = opened;
  const find = async (): Promise<UnderKey["decision"]> => {
    // A shared decision under the same key must not stand in for the one that was named.
    const named =
      isNamed && (await getDecision(connection, decisionIdOf(agent.agentId, hashDecisionKey(key, proposer))));
    const decision = named || (await findDecision(connection, { agentId: agent.agentId, key, proposer }));
    return decision && { ...decision, key };
  };
  const first = await find();
  if ((first && !isRetryable(first.status)) || agent.committeeId === 0) {
    return { key, decision: first, undecided: [], isBlind: false };
  }
  const found = await findOwn(opened, key, proposer);
  // A verdict that landed meanwhile is in neither of the two answers.
  const decision = await find();
  const undecided = found?.filter(({ request }) => request.proposal.attempt > (decision?.attempt ?? 0));
  return {
    key,
    decision,
    undecided: undecided ?? [],
    isBlind: !found && (!decision || isRetryable(decision.status)),
  };
}

async function findOwn(
  { connection, agent, nodes }: OpenAgent,
  key: string,
  proposer: Address,
): Promise<UndecidedProposal[] | undefined> {
  const found = await findUndecided(connection, nodes, { agentId: agent.agentId, key }).catch((error) => {
    if (isQuorateError(error)) return undefined;
    throw error;
  });
  const own = found?.filter(({ request }) => request.asker === proposer);
  if (own?.length === found?.length) return found;
  // Where anyone may propose, a key belongs to its proposer.
  const definition = await getDefinition(connection, nodes, agent).catch(() => undefined);
  return definition?.proposers === "anyone" ? own : found;
}

/** The decision, or else why there is none and whether there may yet be. */
export function requireDecision(
  { agent }: OpenAgent,
  { key, decision, undecided, isBlind }: UnderKey,
): Decision & { key: string } {
  if (decision) return decision;
  const none = `${agent.name} has no decision with the key ${JSON.stringify(key)}.`;
  const subject = { agentId: agent.agentId, key };
  const last = undecided.find(({ outcome }) => outcome !== "did-not") ?? undecided[0];
  if (isBlind) {
    const message = `${none} ${BLIND}`;
    throw new QuorateError("not_found", message, { outcome: "may-still", subject });
  }
  if (!last)
    throw new QuorateError("not_found", `${none} See its keys: quorate decision list ${agent.agentId}`);
  const what = {
    happened: "Its committee says that a verdict has landed. Try again once your RPC has caught up.",
    "did-not": "Its last proposal was not carried out, and will not be.",
    "may-still": "Its last proposal has no verdict, and may still happen.",
  }[last.outcome];
  throw new QuorateError("not_found", [none, what, last.cause ?? []].flat().join(" "), {
    outcome: last.outcome,
    subject,
  });
}
