import {
  type Committee,
  committerRoutes,
  isQuorateError,
  MAX_WAIT_MS,
  type Member,
  QuorateError,
  type Request,
  type RequestStatus,
  requestIdOf,
  type Vote,
} from "@quorate/protocol";
import type { Address } from "viem";
import { getAgent } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, fromAnyMember, MEMBER_MS } from "./committee.ts";
import { type Interaction, proveInteraction } from "./interaction.ts";
import { pause } from "./pause.ts";

/** The member that took the request is watched alone for this long, which spares the others. */
const HEAD_START_MS = 1_500;
const RETRY_MS = 300;
/** How long past the deadline, or with no member answering, a caller still waits. */
const PATIENCE_MS = 60_000;

type Ended = Extract<RequestStatus, { status: "refused" | "expired" }>;

/**
 * Gives a signed request to the agent's committee, and waits until it is committed. Throws if it is refused
 * or expires. Sending the same request again is safe, and gives the same interaction. Aborting ends the
 * wait, and not the request.
 */
export async function sendRequest(
  connection: Connection,
  nodes: NodeClient,
  request: Request,
  options: { signal?: AbortSignal | undefined } = {},
): Promise<Interaction> {
  const committee = await committeeOf(connection, await getAgent(connection, request.agentId));
  const taker = await fromAnyMember(committee, async (member) => {
    await nodes.call(
      member,
      committerRoutes.submitRequest,
      { request },
      { ...options, timeoutMs: MEMBER_MS },
    );
    return member;
  });

  const stop = new AbortController();
  const hurry = new AbortController();
  const signal = options.signal ? AbortSignal.any([stop.signal, options.signal]) : stop.signal;
  const watch = createWatch(connection, nodes, { committee, request, signal });
  const watching = committee.members.map(async (member) => {
    if (member !== taker) await pause(HEAD_START_MS, AbortSignal.any([signal, hurry.signal]));
    return watch(member, () => hurry.abort());
  });
  try {
    return await Promise.race(watching);
  } finally {
    stop.abort();
  }
}

function createWatch(
  connection: Connection,
  nodes: NodeClient,
  { committee, request, signal }: { committee: Committee; request: Request; signal: AbortSignal },
): (member: Member, onTrouble: () => void) => Promise<Interaction> {
  const asked = { agentId: request.agentId, requestId: requestIdOf(connection.deployment, request) };
  const words = new Map<Address, Ended | "silent">();
  const giveUpAt = Math.max(request.deadline * 1_000, Date.now()) + PATIENCE_MS;
  let heardAt = Date.now();

  async function look(member: Member): Promise<Interaction | undefined> {
    const input = { ...asked, waitMs: MAX_WAIT_MS };
    const status = await nodes.call(member, committerRoutes.requestStatus, input, { signal });
    heardAt = Date.now();
    words.delete(member.account);
    if (status.status === "committed") return proveInteraction(connection, asked, status);
    if (status.status === "unknown")
      await nodes.call(member, committerRoutes.submitRequest, { request }, { signal });
    else if (status.status !== "pending") words.set(member.account, status);
    return undefined;
  }

  return async (member, onTrouble) => {
    for (;;) {
      signal.throwIfAborted();
      const interaction = await look(member).catch((error) => void words.set(member.account, wordIn(error)));
      if (interaction) return interaction;
      onTrouble();
      const ended = endingOf(committee, [...words.values()]);
      if (ended) throw errorOf(ended);
      if (Date.now() > Math.min(giveUpAt, heardAt + PATIENCE_MS)) {
        const message = `The committee has not said how request ${asked.requestId} ended. Check the history before you ask again.`;
        throw new QuorateError("timeout", message);
      }
      await pause(RETRY_MS, signal);
    }
  };
}

/** A member that will not tell this caller about the request has still spoken. */
function wordIn(error: unknown): Ended | "silent" {
  if (!isQuorateError(error, "forbidden")) return "silent";
  return { status: "refused", code: error.code, reason: error.message, votes: [] };
}

/** An ending is believed once too few members are left to sign, or when no other member will speak. */
function endingOf({ members, threshold }: Committee, words: (Ended | "silent")[]): Ended | undefined {
  const endings = words.filter((word) => word !== "silent");
  return endings.length > members.length - threshold || words.length === members.length
    ? endings[0]
    : undefined;
}

function errorOf(ended: Ended): QuorateError {
  if (ended.status === "refused") return new QuorateError(ended.code, ended.reason);
  return new QuorateError("expired", `The request expired unanswered. ${diagnose(ended.votes)}`);
}

function diagnose(votes: Vote[]): string {
  const failed = votes.findLast(({ reason }) => reason !== undefined);
  if (failed) return `Executor ${failed.executor}'s answer was ${failed.status}: ${failed.reason}`;
  return "Check that most of the agent's executors and committers are running, then send it again.";
}
