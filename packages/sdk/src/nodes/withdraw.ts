// Finds proposals that have no verdict yet, and takes requests back.
import {
  committerRoutes,
  type ErrorOutcome,
  isSameKey,
  type Proposal,
  type Request,
  requestIdOf,
  type Wait,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { getAgent } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, MEMBER_MS, mostTelling } from "./committee.ts";
import {
  commonRefusal,
  commonWait,
  describeWait,
  outcomeOf,
  type Sent,
  type Word,
  wordsOf,
} from "./ending.ts";

/** Where a request stands, on its committee's word. */
export type RequestStanding = {
  outcome: ErrorOutcome;
  /** Whether any member says that it is still on its way. */
  isPending: boolean;
  wait?: Wait | undefined;
  /** What it waits for, or why it ended, in words. */
  cause?: string | undefined;
  /** Until when a certificate that was signed for it is valid. */
  signedUntil?: number | undefined;
  /** How many members have refused it for good, or will once that certificate has lapsed. */
  refusedBy: number;
};

/** A proposal that members hold and that has no verdict, with where it stands. */
export type UndecidedProposal = RequestStanding & {
  requestId: Hash;
  request: Request & { proposal: Proposal };
};

export async function sentTo(connection: Connection, request: Request): Promise<Sent> {
  const committee = await committeeOf(connection, await getAgent(connection, request.agentId));
  return { committee, request, requestId: requestIdOf(connection.deployment, request) };
}

function standingOf({ committee, request }: Sent, words: readonly Word[]): RequestStanding {
  const outcome = outcomeOf(committee, words);
  const wait = outcome === "may-still" ? commonWait(words) : undefined;
  const pending = wordsOf(words, "pending");
  // No certificate outlives its request, whatever a member says.
  const times = [...pending, ...wordsOf(words, "refused")].flatMap(({ signedUntil }) => signedUntil ?? []);
  return {
    outcome,
    isPending: outcome === "may-still" && pending.length > 0,
    wait,
    cause: wait ? describeWait(wait) : commonRefusal(words)?.reason,
    signedUntil:
      outcome === "may-still" && times.length > 0
        ? Math.min(Math.max(...times), request.deadline)
        : undefined,
    refusedBy: words.filter((word) =>
      word.status === "pending"
        ? word.wait === "withdrawn"
        : word.status !== "committed" && word.status !== "unknown",
    ).length,
  };
}

/**
 * Takes a request back, as its asker or the agent's owner. Members that answer never sign it from then on, but what
 * they had signed can land until `signedUntil`. It is safe to repeat.
 *
 * @example
 * const [waiting] = await findUndecided(connection, nodes, { agentId, key: "invoice-42" });
 * if (waiting) console.log((await withdrawRequest(connection, nodes, waiting.request)).outcome);
 */
export async function withdrawRequest(
  connection: Connection,
  nodes: NodeClient,
  request: Request,
): Promise<RequestStanding> {
  const sent = await sentTo(connection, request);
  return standingOf(sent, await withdrawFrom(nodes, sent));
}

/**
 * The proposals under a key that members hold and that are not in history, of those that the caller may read.
 * Throws if it finds none that may happen while enough members to sign one are silent.
 *
 * @example
 * const [waiting] = await findUndecided(connection, nodes, { agentId: 1, key: "invoice-42" });
 */
export async function findUndecided(
  connection: Connection,
  nodes: NodeClient,
  { agentId, key }: { agentId: number; key: string },
): Promise<UndecidedProposal[]> {
  const committee = await committeeOf(connection, await getAgent(connection, agentId));
  const options = { timeoutMs: MEMBER_MS / 2 };
  const lists = await Promise.allSettled(
    committee.members.map((member) =>
      nodes.call(member, committerRoutes.findProposals, { agentId, key }, options),
    ),
  );
  const errors = lists.flatMap((it) => (it.status === "rejected" ? [it.reason] : []));
  const requests = lists
    .flatMap((it) => (it.status === "fulfilled" ? it.value.requests : []))
    .filter(
      (it): it is UndecidedProposal["request"] => it.agentId === agentId && isSameKey(it.proposal?.key, key),
    );
  const byId = new Map(requests.map((request) => [requestIdOf(connection.deployment, request), request]));
  const found = [...byId].map(async ([requestId, request]) => {
    const words = await Promise.all(
      committee.members.map((member) =>
        nodes
          .call(member, committerRoutes.requestStatus, { agentId, requestId, waitMs: 0 }, options)
          .catch(() => []),
      ),
    );
    return { requestId, request, ...standingOf({ committee, request, requestId }, words.flat()) };
  });
  const proposals = await Promise.all(found);
  if (errors.length >= committee.threshold && proposals.every(({ outcome }) => outcome === "did-not"))
    throw mostTelling(errors);
  return proposals.sort((a, b) => b.request.deadline - a.request.deadline);
}

/** Asks every member never to sign a request, and gives the word of each that answers. */
export async function withdrawFrom(
  nodes: NodeClient,
  { committee, request, requestId }: Sent,
): Promise<Word[]> {
  const options = { timeoutMs: MEMBER_MS / 2 };
  const asked = { agentId: request.agentId, requestId, waitMs: 0 };
  const words = await Promise.all(
    committee.members.map((member) =>
      nodes
        .call(member, committerRoutes.withdrawRequest, { request }, options)
        // A member that takes no withdrawal from this caller may have ended the request by itself.
        .catch(() => nodes.call(member, committerRoutes.requestStatus, asked, options))
        .catch(() => []),
    ),
  );
  return words.flat();
}
