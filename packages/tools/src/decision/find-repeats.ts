// Applies the rule on repeats to a proposal, from the agent's history and the chain at the pin.
import { decisionIdOf, decisionKeyOf, includes } from "@quorate/protocol";
import { getDecisionState, quote } from "@quorate/sdk/internal";
import type { PastProposal, ToolContext } from "../tool.ts";
import { billOfPast, billOfRequest, type KnownBill } from "./bills.ts";
import {
  type Claim,
  counterpartyOf,
  formerKeysOf,
  type Likeness,
  likenessOf,
  transferOf,
} from "./repeats.ts";

const MAX_SHOWN = 3;

const reasons: Record<Likeness, string> = {
  file: "cites the same file or attachment",
  key: "has the same key",
  reference: "has the same reference and payee",
  terms: "has the same payee, asset and amount",
};

/**
 * A sentence on each of the latest decisions that the request's proposal seems to repeat. A call that moves
 * nothing, such as a vote, may be made again and again, but not under one key or for one file.
 */
export async function findRepeats(
  context: ToolContext,
  { movesValue }: { movesValue: boolean },
): Promise<string[]> {
  const { connection, agent, definition, request, pin, history } = context;
  const { proposal, asker: proposer } = request;
  if (!proposal || !history) return [];
  const transfer = transferOf(proposal.action);
  const keyHash = decisionKeyOf(definition, request, proposal);
  const attempts = proposal.attempt > 1 ? await history.proposals([keyHash]) : [];
  // A retry is signed under the key that a lobe found, and is still for the same bill.
  const retried = attempts.find(({ verdict }) => verdict.key === keyHash);
  const bill = retried
    ? { ...(await billOfPast(history, retried)), key: proposal.key }
    : billOfRequest(request);
  const next = { transfer, bill, keyHash, proposer, time: pin.timestamp };
  const likenessTo = (earlier: Claim, isOpen: boolean): Likeness | undefined => {
    const likeness = likenessOf(next, earlier, { isOpen });
    return movesValue || likeness === "key" || likeness === "file" ? likeness : undefined;
  };

  const past = await history.proposals([
    counterpartyOf(transfer),
    ...(bill.files ?? []),
    ...formerKeysOf(bill, proposer),
  ]);
  const sentences: string[] = [];
  for (const [key, tries] of [...Map.groupBy(past, ({ verdict }) => verdict.key)].reverse()) {
    const [first, last] = [tries[0], tries.at(-1)];
    if (!first || !last?.verdict.approved || key === keyHash) continue;
    const earlier = claimOf(last, await billOfPast(history, first));
    // The chain is asked only about one that would count.
    if (!likenessTo(earlier, last.verdict.deadline >= next.time)) continue;

    const decisionId = decisionIdOf(agent.agentId, key);
    const state = await getDecisionState(connection, decisionId, { blockHash: pin.hash });
    const isOpen = state?.status === "approved" || state?.status === "awaiting-human";
    const stands = state?.attempt === last.verdict.attempt && (isOpen || state.status === "executed");
    const likeness = stands && likenessTo(earlier, isOpen);
    if (!likeness) continue;

    const name = earlier.bill.key;
    const named = name !== undefined && mayKnow(context, earlier) ? ` (${quote(name)})` : "";
    // A former committee could have written any time, even one that is no date.
    const day = new Date(Math.min(earlier.time, next.time) * 1_000).toISOString().slice(0, 10);
    sentences.push(
      `It may repeat decision ${decisionId}${named} of ${day}, which is ${isOpen ? "still open" : "executed"} and ${reasons[likeness]}.`,
    );
    if (sentences.length === MAX_SHOWN) break;
  }
  return sentences;
}

function claimOf({ header, verdict }: PastProposal, bill: KnownBill): Claim {
  return {
    transfer: transferOf(verdict.action),
    bill,
    keyHash: verdict.key,
    proposer: header.asker,
    time: header.job.pin.timestamp,
  };
}

/** A proposer reads its own simulation, and a public agent's is on chain. Another's key is for the agent's readers. */
function mayKnow({ agent, definition, request: { asker } }: ToolContext, earlier: Claim): boolean {
  if (definition.public) return false;
  return [earlier.proposer, agent.owner].includes(asker) || includes(definition.readers, asker);
}
