// What may share a commit. The leader fills one by these rules, and each signer holds it to them.

import {
  type Candidate,
  type Commit,
  encodePublication,
  hashRecord,
  MAX_ENTRIES,
  type Request,
  type RequestOutcome,
  requestOf,
  requestOutcomes,
} from "@quorate/protocol";
import type { ReadyView } from "@quorate/validation";

/**
 * What a request needs to itself. Requests that share a lane run one after another, since each would make
 * the other's candidates stale.
 */
export function lanesOf({ session, proposal }: Pick<Request, "session" | "proposal">): string[] {
  return proposal ? [session, "decision"] : [session];
}

/** As many of `items` as one commit can carry. Only the first interaction can have the head that it expects. */
export function fillBatch<Item extends { request: Pick<Request, "session" | "proposal" | "expectedHead"> }>(
  items: readonly Item[],
): Item[] {
  const taken = new Set<string>();
  const batch: Item[] = [];
  for (const item of items) {
    const expectsHead = item.request.expectedHead !== undefined;
    const lanes = [...lanesOf(item.request), ...(expectsHead ? ["head"] : [])];
    if (batch.length === MAX_ENTRIES || lanes.some((lane) => taken.has(lane))) continue;
    for (const lane of lanes) taken.add(lane);
    if (expectsHead) batch.unshift(item);
    else batch.push(item);
  }
  return batch;
}

type Dated = { request: Pick<Request, "deadline"> };

/** No certificate outlives a request that it answers or refuses: the ledger reverts a commit of an expired one. */
export function validUntilOf(longest: number, carried: readonly Dated[]): number {
  return Math.min(longest, ...carried.map(({ request }) => request.deadline));
}

/**
 * The refusals that may go with `answers`. Anyone can make a request that is about to expire, so none may
 * shorten the life of a certificate that carries answers.
 */
export function fillRefusals<Item extends Dated>(
  refusals: readonly Item[],
  { answers, longest }: { answers: readonly Dated[]; longest: number },
): Item[] {
  const earliest = answers.length > 0 ? validUntilOf(longest, answers) : 0;
  return refusals.filter(({ request }) => request.deadline >= earliest).slice(0, MAX_ENTRIES);
}

const outcomeCode = (outcome: RequestOutcome): number => requestOutcomes.indexOf(outcome) + 1;

function settlementOf(
  request: Request | undefined,
  outcome: RequestOutcome,
  entry: number,
): Commit["settlements"] {
  const origin = request?.origin;
  return origin?.kind === "chain"
    ? [{ requestId: BigInt(origin.id), outcome: outcomeCode(outcome), entry }]
    : [];
}

export function commitOf(
  { agent, definition }: Pick<ReadyView, "agent" | "definition">,
  {
    validUntil,
    winners,
    refused,
  }: { validUntil: number; winners: readonly Candidate[]; refused: readonly Request[] },
): Commit {
  const answered = winners.flatMap((winner, entry) => {
    const { verdict } = winner.header;
    const outcome = verdict ? (verdict.approved ? "approved" : "rejected") : "answered";
    return settlementOf(requestOf(winner), outcome, entry);
  });
  return {
    agentId: agent.agentId,
    validUntil,
    entries: winners.map((winner) => ({ record: hashRecord(winner), executor: winner.header.executor })),
    verdicts: winners.flatMap(({ header }) => header.verdict ?? []),
    settlements: [...answered, ...refused.flatMap((request) => settlementOf(request, "refused", 0))],
    publication: definition.public && winners.length > 0 ? encodePublication(winners) : "0x",
  };
}
