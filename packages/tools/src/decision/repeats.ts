// The rule that a bill is paid once, under whatever key it comes again.
import {
  type Action,
  decisionIdOf,
  decisionKeyOf,
  hashDecisionKey,
  includes,
  paymentOf,
  sameJson,
} from "@quorate/protocol";
import { getDecisionState, quote } from "@quorate/sdk/internal";
import type { Address, Hash } from "viem";
import type { PastProposal, ToolContext } from "../tool.ts";
import { billOfPast, billOfRequest, type KnownBill } from "./bills.ts";
import { foldReference, numberOf } from "./references.ts";

export const REPEAT_SECONDS = 45 * 86_400;
const MAX_SHOWN = 3;

/** A proposal as the rule sees it. `keyHash` is its key on chain, and `time` its pin's. */
export type Claim = { action: Action; bill: KnownBill; keyHash: Hash; proposer: Address; time: number };

/** What two proposals have in common. `terms` counts for 45 days, or while the earlier one is open. */
export type Likeness = "file" | "key" | "terms";

/** Whether two bills each have a chosen key or a reference, and these differ. */
export function areDistinct(a: KnownBill, b: KnownBill): boolean {
  if (a.reference === undefined || b.reference === undefined) return false;
  const fold = a.isChosen && b.isChosen ? foldReference : numberOf;
  return fold(a.reference) !== fold(b.reference);
}

/** Who is paid, or else what is called. */
export function counterpartyOf(action: Action): Address {
  return paymentOf(action)?.payee ?? action.target;
}

/** Whether both bills came from files, and from different ones. */
export function areOtherFiles(a: KnownBill, b: KnownBill): boolean {
  return a.files !== undefined && b.files !== undefined && a.files[0] !== b.files[0];
}

/** Why `next` would be a suspected repeat, if `earlier` is executed or open. */
export function likenessOf(next: Claim, earlier: Claim): Likeness | undefined {
  if (next.bill.files?.some((file) => earlier.bill.files?.includes(file))) return "file";
  if (counterpartyOf(next.action) !== counterpartyOf(earlier.action)) return undefined;
  if (hasSameKey(next, earlier) && !areOtherFiles(next.bill, earlier.bill)) return "key";
  const [a, b] = [next, earlier].map(({ action }) => paymentOf(action) ?? action);
  return sameJson(a, b) && !areDistinct(next.bill, earlier.bill) ? "terms" : undefined;
}

/**
 * The contract would have refused `next`, but that its key was set apart from a taken one, or that `proposers`
 * has changed. Where anyone may propose, two proposers' keys have nothing to do with each other.
 */
function hasSameKey(next: Claim, earlier: Claim): boolean {
  const { key = "", taken = key } = next.bill;
  const isShared = next.keyHash === hashDecisionKey(key);
  const scopes = [undefined, isShared ? earlier.proposer : next.proposer];
  return [key, taken].some((it) => scopes.some((scope) => hashDecisionKey(it, scope) === earlier.keyHash));
}

/** A sentence on each of the latest decisions that the request's proposal seems to repeat, at the pin. */
export async function findRepeats(context: ToolContext): Promise<string[]> {
  const { connection, agent, definition, request, pin, history } = context;
  const { proposal } = request;
  if (!proposal || !history) return [];
  const { action } = proposal;
  const keyHash = decisionKeyOf(definition, request, proposal);
  const past = await history.proposals([counterpartyOf(action), ...(proposal.bill?.files ?? [])]);

  // A retry is signed under the key that a lobe found, and is still for the same bill.
  const firsts = new Map(past.toReversed().map((it) => [it.verdict.key, it]));
  const retried = firsts.get(keyHash);
  const bill = retried
    ? { ...(await billOfPast(history, retried)), key: proposal.key }
    : billOfRequest(request);
  const next = { action, bill, keyHash, proposer: request.asker, time: pin.timestamp };

  const suspects = [];
  for (const it of past.filter(({ verdict }) => verdict.approved && verdict.key !== keyHash)) {
    const earlier = claimOf(it, await billOfPast(history, firsts.get(it.verdict.key) ?? it));
    const likeness = likenessOf(next, earlier);
    const mustBeOpen = likeness === "terms" && next.time - earlier.time > REPEAT_SECONDS;
    if (likeness && (!mustBeOpen || it.verdict.deadline >= next.time)) {
      suspects.push({ earlier, likeness, mustBeOpen, attempt: it.verdict.attempt });
    }
  }

  const sentences = await Promise.all(
    suspects.map(async ({ earlier, likeness, mustBeOpen, attempt }) => {
      const decisionId = decisionIdOf(agent.agentId, earlier.keyHash);
      const state = await getDecisionState(connection, decisionId, { blockHash: pin.hash });
      const isOpen = state?.status === "approved" || state?.status === "awaiting-human";
      if (state?.attempt !== attempt || !(isOpen || (state.status === "executed" && !mustBeOpen))) return [];
      const { key } = earlier.bill;
      const named = key !== undefined && mayKnow(context, earlier) ? ` (${quote(key)})` : "";
      const day = new Date(earlier.time * 1_000).toISOString().slice(0, 10);
      return `It may repeat decision ${decisionId}${named} of ${day}, which is ${isOpen ? "still open" : "executed"} and ${reasons[likeness]}.`;
    }),
  );
  return sentences.flat().slice(-MAX_SHOWN);
}

const reasons: Record<Likeness, string> = {
  file: "cites the same file or attachment",
  key: "has the same key and payee",
  terms: "has the same payee, asset and amount",
};

function claimOf({ header, verdict }: PastProposal, bill: KnownBill): Claim {
  return {
    action: verdict.action,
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
