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
  sleep,
  type Vote,
} from "@quorate/protocol";
import type { Address } from "viem";
import { floorOf, noteBlock } from "../chain/floor.ts";
import { getAgent } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, fromAnyMember, MEMBER_MS, mostCommon } from "./committee.ts";
import { type Interaction, proveInteraction } from "./interaction.ts";

/** The member that took the request is watched alone for this long, which spares the others. */
const HEAD_START_MS = 1_500;
const RETRY_MS = 300;
/** How long past the deadline, or with no member answering, a caller still waits. */
const PATIENCE_MS = 60_000;
/** How many calls in a row a member must fail, after another has told of an ending, to count as silent. */
const SILENT_AFTER = 3;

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
      { request, after: floorOf(connection) },
      { ...options, timeoutMs: MEMBER_MS },
    );
    return member;
  });

  const stop = new AbortController();
  const hurry = new AbortController();
  const signal = options.signal ? AbortSignal.any([stop.signal, options.signal]) : stop.signal;
  const watch = createWatch(connection, nodes, { committee, request, signal });
  const watching = committee.members.map(async (member) => {
    if (member !== taker) await sleep(HEAD_START_MS, AbortSignal.any([signal, hurry.signal]));
    return watch(member, () => hurry.abort());
  });
  try {
    const interaction = await Promise.race(watching);
    noteBlock(connection, interaction.blockNumber);
    return interaction;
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
  const endings = new Map<Address, Ended>();
  const failures = new Map<Address, number>();
  const giveUpAt = Math.max(request.deadline * 1_000, Date.now()) + PATIENCE_MS;
  let heardAt = Date.now();

  async function look(member: Member): Promise<Interaction | undefined> {
    const { account } = member;
    // A member that has come back must show it at once, and not when a long poll ends.
    const [waitMs, options] = failures.has(account)
      ? [0, { signal, timeoutMs: MEMBER_MS }]
      : [MAX_WAIT_MS, { signal }];
    const status = await nodes.call(member, committerRoutes.requestStatus, { ...asked, waitMs }, options);
    heardAt = Date.now();
    endings.delete(account);
    if (status.status === "unknown")
      await nodes.call(member, committerRoutes.submitRequest, { request }, { signal });
    failures.delete(account);
    if (status.status === "refused" || status.status === "expired") endings.set(account, status);
    return status.status === "committed" ? proveInteraction(connection, asked, status) : undefined;
  }

  function noteFailure({ account }: Member, error: unknown): undefined {
    // A member that will not tell this caller about the request has still spoken.
    if (isQuorateError(error, "forbidden")) {
      endings.set(account, { status: "refused", code: error.code, reason: error.message, votes: [] });
    }
    failures.set(account, endings.size === 0 ? 0 : (failures.get(account) ?? 0) + 1);
  }

  return async (member, onTrouble) => {
    for (;;) {
      signal.throwIfAborted();
      const interaction = await look(member).catch((error) => noteFailure(member, error));
      if (interaction) return interaction;
      onTrouble();
      const ended = endingOf(committee, endings, failures);
      if (ended) throw errorOf(ended);
      if (Date.now() > Math.min(giveUpAt, heardAt + PATIENCE_MS)) {
        const message = `The committee has not said how request ${asked.requestId} ended. Check the history before you ask again.`;
        throw new QuorateError("timeout", message);
      }
      await sleep(RETRY_MS, signal);
    }
  };
}

/**
 * An ending is believed once too few members are left to sign, or when no other member will speak. It has
 * the code that most of them gave, since callers act on that.
 */
function endingOf(
  { members, threshold }: Committee,
  endings: ReadonlyMap<Address, Ended>,
  failures: ReadonlyMap<Address, number>,
): Ended | undefined {
  const isHeardOut = members.every(
    ({ account }) => endings.has(account) || (failures.get(account) ?? 0) >= SILENT_AFTER,
  );
  if (endings.size <= members.length - threshold && !isHeardOut) return undefined;
  return mostCommon(endings.values(), (it) => ("code" in it ? it.code : it.status));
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
