import {
  committerRoutes,
  MAX_WAIT_MS,
  PAID_CALL_MS,
  QuorateError,
  type Request,
  replyIdOf,
  sleep,
} from "@quorate/protocol";
import { getAgent } from "../chain/agents.ts";
import { noteBlock } from "../chain/floor.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, MEMBER_MS } from "./committee.ts";
import { type Interaction, proveInteraction } from "./interaction.ts";

const POLL_MS = 500;

/**
 * Waits for the interaction in which an agent is given what it bought, or is told why it got nothing.
 *
 * @param request The follow-up that proposed the purchase, whose decision has run.
 *
 * @example
 * const answer = await ask(connection, nodes, { agentId, text: "Buy today's exchange rates." });
 * const [request] = await getFollowUps(connection, answer);
 * if (request?.proposal?.purchase) {
 *   await sendRequest(connection, nodes, request);
 *   const { response } = await awaitPurchase(connection, nodes, request);
 * }
 */
export async function awaitPurchase(
  connection: Connection,
  nodes: NodeClient,
  { agentId, origin, proposal }: Request,
  { signal, timeoutMs = PAID_CALL_MS + 60_000 }: { signal?: AbortSignal; timeoutMs?: number } = {},
): Promise<Interaction> {
  if (!proposal?.purchase || origin.kind !== "directive")
    throw new QuorateError(
      "invalid_input",
      "That request buys nothing. Give the follow-up that proposed a purchase.",
    );
  const asked = { agentId, requestId: replyIdOf(origin.cause) };
  const { members } = await committeeOf(connection, await getAgent(connection, agentId));
  const stop = new AbortController();
  const until = AbortSignal.any([stop.signal, AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]);

  const watching = members.map(async (member) => {
    while (!until.aborted) {
      const limits = { signal: until, timeoutMs: MAX_WAIT_MS + MEMBER_MS };
      const interaction = await nodes
        .call(member, committerRoutes.requestStatus, { ...asked, waitMs: MAX_WAIT_MS }, limits)
        .then((word) => (word.status === "committed" ? proveInteraction(connection, asked, word) : undefined))
        .catch(() => undefined);
      if (interaction) return interaction;
      await sleep(POLL_MS, until);
    }
    return undefined;
  });
  const interaction = await Promise.race(watching).finally(() => stop.abort());
  signal?.throwIfAborted();
  if (!interaction) {
    throw new QuorateError(
      "timeout",
      `The purchase was made, and nothing has come back yet. It still may: see \`quorate history ${agentId}\`. A price that the seller does not take returns to the account.`,
      { outcome: "may-still", subject: { ...asked, key: proposal.key } },
    );
  }
  noteBlock(connection, interaction.blockNumber);
  return interaction;
}
