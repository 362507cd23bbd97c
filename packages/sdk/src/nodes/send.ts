import {
  committerRoutes,
  describeCause,
  type ErrorCode,
  errorJson,
  failedBefore,
  isQuorateError,
  MAX_WAIT_MS,
  type Member,
  memo,
  QuorateError,
  type Request,
  requestIdOf,
  sleep,
  type Wait,
} from "@quorate/protocol";
import type { Address } from "viem";
import { floorOf, noteBlock } from "../chain/floor.ts";
import { getChainRequest } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import { type NodeClient, neverConnected } from "./client.ts";
import { MEMBER_MS, mostTelling } from "./committee.ts";
import {
  commonRefusal,
  commonWait,
  describeWait,
  didNot,
  errorOf,
  mayStill,
  outcomeOf,
  refusalsIn,
  type Sent,
  subjectOf,
  type Word,
  wordsOf,
} from "./ending.ts";
import { type Interaction, proveInteraction } from "./interaction.ts";
import { sentTo, withdrawFrom } from "./withdraw.ts";

/** The first member is watched alone for twice as long as it last took, within these, which spares the others. */
const HEAD_START_MS = { least: 1_500, most: 6_000 };
const RETRY_MS = 300;
/** How long past the deadline, or with no member holding the request, a caller still waits. */
const PATIENCE_MS = 60_000;
/** How many calls in a row a member must fail to count as silent. */
const SILENT_AFTER = 3;

/** Permanent refusals. After any other, the caller may want to send the same request again. */
const LASTING: readonly ErrorCode[] = [
  "forbidden",
  "already_decided",
  "conflict",
  "refused",
  "invalid_input",
  "expired",
];

/** What a member says of itself, and not of the request. */
const MEMBER_FAULTS: readonly ErrorCode[] = ["unavailable", "network_down", "timeout", "corrupt", "internal"];

/** By client and agent: how long the first member took to prove the last interaction, if it was the one that did. */
const lastTook = new WeakMap<NodeClient, Map<number, number>>();

/** How to follow or end the wait for a request. */
export type SendOptions = {
  signal?: AbortSignal | undefined;
  /** Told what the request waits for, whenever members say. */
  onWait?: ((reason: string) => void) | undefined;
};

/**
 * Gives a signed request to the agent's committee, and waits until it is committed. Sending the same request
 * again is safe, and gives the same interaction. Every error has an `outcome`. Aborting throws the signal's
 * reason, and ends the wait but not the request.
 */
export async function sendRequest(
  connection: Connection,
  nodes: NodeClient,
  request: Request,
  options: SendOptions = {},
): Promise<Interaction> {
  const requestId = requestIdOf(connection.deployment, request);
  const sent = await sentTo(connection, request).catch((error) => {
    const why = `${describeCause(error)} This call sent nothing, but an earlier one may have.`;
    throw mayStill({ request, requestId }, errorJson(error).code, why, error);
  });
  return deliver(connection, nodes, sent, { ...options, isNew: false });
}

/** Sends a request that was just signed and that nobody will send again, of which more can be known. */
export async function sendNew(
  connection: Connection,
  nodes: NodeClient,
  request: Request,
  { signal, onWait }: SendOptions,
): Promise<Interaction> {
  const sent = await sentTo(connection, request).catch(failedBefore);
  return deliver(connection, nodes, sent, { signal, onWait, isNew: true });
}

async function deliver(
  connection: Connection,
  nodes: NodeClient,
  sent: Sent,
  { isNew, ...options }: SendOptions & { isNew: boolean },
): Promise<Interaction> {
  const heard = await watch(connection, nodes, sent, options);
  const interaction = "seq" in heard ? heard : await conclude(connection, nodes, sent, heard, isNew);
  noteBlock(connection, interaction.blockNumber);
  return interaction;
}

/** All that is known when there is no use in waiting longer. */
type Heard = { words: Word[]; failure: unknown; hasLeft: boolean; wait: Wait | undefined };

/** Offers the request to each member that lacks it, until one proves its interaction or waiting is of no use. */
async function watch(
  connection: Connection,
  nodes: NodeClient,
  { committee, request, requestId }: Sent,
  options: SendOptions,
): Promise<Interaction | Heard> {
  const { members, threshold } = committee;
  const asked = { agentId: request.agentId, requestId };
  const [stop, hurry] = [new AbortController(), new AbortController()];
  const signal = options.signal ? AbortSignal.any([stop.signal, options.signal]) : stop.signal;
  const words = new Map<Address, Word>();
  const failures = new Map<Address, unknown[]>();
  const giveUpAt = Math.max(request.deadline * 1_000, Date.now()) + PATIENCE_MS;
  let pendingAt = Date.now();
  let hasLeft = false;
  let unproven: unknown;
  let wait: Wait | undefined;

  async function offer(member: Member): Promise<Word> {
    try {
      const input = { request, after: floorOf(connection) };
      await nodes.call(member, committerRoutes.submitRequest, input, { signal, timeoutMs: MEMBER_MS });
      return { status: "pending", votes: [] };
    } catch (error) {
      if (!isQuorateError(error) || MEMBER_FAULTS.includes(error.code)) throw error;
      return { status: "turned-away", code: error.code, reason: error.message };
    }
  }

  async function getStatus(member: Member): Promise<Word> {
    // A member that has come back must show it at once, and not when a long poll ends.
    const isHeld = words.get(member.account)?.status === "pending" && !failures.has(member.account);
    const [waitMs, limits] = isHeld ? [MAX_WAIT_MS, { signal }] : [0, { signal, timeoutMs: MEMBER_MS }];
    try {
      return await nodes.call(member, committerRoutes.requestStatus, { ...asked, waitMs }, limits);
    } catch (error) {
      if (!isQuorateError(error, "forbidden", "unauthenticated")) throw error;
      return { status: "turned-away", code: error.code, reason: error.message };
    }
  }

  async function look(member: Member, isFirst: boolean): Promise<Interaction | undefined> {
    const { account } = member;
    let word: Word = isFirst ? { status: "unknown" } : await getStatus(member);
    hasLeft ||= !isFirst;
    if (word.status === "unknown") {
      word = await offer(member);
      hasLeft = true;
      words.set(account, word);
      if (word.status === "pending") word = await getStatus(member);
    }
    words.set(account, word);
    failures.delete(account);
    if (word.status === "pending") {
      pendingAt = Date.now();
      wait = commonWait(words.values()) ?? wait;
      if (wait) options.onWait?.(describeWait(wait));
    }
    if (word.status !== "committed") return undefined;
    return proveInteraction(connection, asked, word).catch((error) => {
      unproven = error;
      return undefined;
    });
  }

  function isOver(): boolean {
    const said = [...words.values()];
    if (outcomeOf(committee, said) === "did-not") return true;
    if (Date.now() > Math.min(giveUpAt, pendingAt + PATIENCE_MS)) return true;
    const final = said.filter((word) => word.status !== "turned-away" || LASTING.includes(word.code));
    if (refusalsIn(final).length >= threshold) return true;
    // Nobody holds it, and nobody is left to offer it to.
    return members.every(({ account }) => {
      const word = words.get(account);
      return word ? refusalsIn([word]).length > 0 : (failures.get(account)?.length ?? 0) >= SILENT_AFTER;
    });
  }

  const took = memo(lastTook, nodes, () => new Map());
  const { least, most } = HEAD_START_MS;
  const headStartMs = Math.min(Math.max(2 * (took.get(request.agentId) ?? 0), least), most);
  const startedAt = Date.now();

  const watching = members.map(async (member, index): Promise<Interaction | Heard> => {
    if (index > 0) await sleep(headStartMs, AbortSignal.any([signal, hurry.signal]));
    for (let isFirst = index === 0; ; isFirst = false) {
      signal.throwIfAborted();
      const interaction = await look(member, isFirst).catch((error) => {
        hasLeft ||= !neverConnected(error);
        failures.set(member.account, [error, ...(failures.get(member.account) ?? [])].slice(0, SILENT_AFTER));
      });
      if (interaction) {
        if (!signal.aborted) took.set(request.agentId, index === 0 ? Date.now() - startedAt : 0);
        return interaction;
      }
      signal.throwIfAborted();
      hurry.abort();
      if (isOver()) {
        const [failure] = [unproven, ...[...failures.values()].flat()].filter(Boolean);
        // What a request waited for is stale if it comes from a member that has since gone silent.
        const fresh = [...words].filter(
          ([account, { status }]) => status !== "pending" || !failures.has(account),
        );
        return { words: fresh.map(([, word]) => word), failure, hasLeft, wait };
      }
      await sleep(RETRY_MS, signal);
    }
  });
  return Promise.race(watching).finally(() => stop.abort());
}

/** Makes a refusal final where it can, and throws what is then known. The request may turn out to be committed. */
async function conclude(
  connection: Connection,
  nodes: NodeClient,
  sent: Sent,
  { words, failure, hasLeft, wait }: Heard,
  isNew: boolean,
): Promise<Interaction> {
  const { committee, request, requestId } = sent;
  const { agentId, origin } = request;
  if (!hasLeft) {
    const { code, message } = errorJson(mostTelling([failure]));
    if (!isNew)
      throw mayStill(sent, code, `${message} This call sent nothing, but an earlier one may have.`, failure);
    throw new QuorateError(code, `${message} Nothing was sent.`, {
      cause: failure,
      outcome: "did-not",
      subject: subjectOf(sent),
    });
  }
  const refusal = refusalsIn(words).length >= committee.threshold ? commonRefusal(words) : undefined;
  // Members keep the votes of an expired request, which explain it only if it waited for those.
  if (
    refusal?.code === "expired" &&
    wait &&
    wait !== "executors" &&
    outcomeOf(committee, words) === "did-not"
  ) {
    throw didNot(sent, { code: "expired", reason: `The request expired. ${describeWait(wait, "waited")}` });
  }
  if (!refusal || outcomeOf(committee, words) !== "may-still") throw errorOf(sent, words, failure);

  if (origin.kind === "chain") {
    const made = await getChainRequest(connection, origin.id).catch(() => undefined);
    throw made?.outcome === "refused" ? didNot(sent, refusal) : errorOf(sent, words);
  }
  const isStored = wordsOf(words, "refused").length >= committee.threshold;
  if (!isNew && !isStored && !LASTING.includes(refusal.code)) throw errorOf(sent, words);

  const last = await withdrawFrom(nodes, sent);
  for (const word of wordsOf(last, "committed")) {
    const interaction = await proveInteraction(connection, { agentId, requestId }, word).catch(
      () => undefined,
    );
    if (interaction) return interaction;
  }
  const outcome = outcomeOf(committee, last);
  // The withdrawal only made it final. The reason is the one that members gave first.
  throw outcome === "did-not" ? didNot(sent, refusal) : errorOf(sent, outcome === "happened" ? last : words);
}
