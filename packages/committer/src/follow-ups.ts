// Sends the requests that landed interactions set off. Every member that held the parent does, and all
// copies have one ID, so each acts once.
import { repeat } from "@quorate/host";
import {
  committerRoutes,
  describeError,
  followUpsOf,
  isQuorateError,
  QuorateError,
  type Request,
} from "@quorate/protocol";
import { getAgent, getCommittee } from "@quorate/sdk";
import { timeAfter } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { admit } from "./admit.ts";
import { announce, MEMBER_CALL_MS, type Node } from "./node.ts";
import { OverQuota } from "./quota.ts";
import { memberRoutes } from "./routes.ts";

const IDLE_MS = 60_000;

export async function sendFollowUps(node: Node): Promise<void> {
  const { store, followUps, settings, log, signal } = node;
  await repeat({ name: "sending follow-ups", log, signal }, async () => {
    const since = followUps.notifier.count;
    const rows = await store.selectFrom("follow_ups").selectAll().execute();
    const left = await Promise.all(
      rows.map(async (row) => {
        if (!(await sendAll(node, row.agent_id, row.request_id))) return true;
        await store.deleteFrom("follow_ups").where("request_id", "=", row.request_id).execute();
        return false;
      }),
    );
    await followUps.notifier.wait(since, left.includes(true) ? settings.retryMs : IDLE_MS, signal);
  });
}

/** Says whether nothing is left to try. */
async function sendAll(node: Node, agentId: number, requestId: Hash): Promise<boolean> {
  const answer = await node.replica.answerTo(agentId, requestId);
  if (!answer?.record) return true;
  const { account } = await getAgent(node.connection, agentId);
  const now = timeAfter((await node.blocks.current()).latest);

  let isDone = true;
  for (const request of followUpsOf({ ...answer, record: answer.record }, account)) {
    try {
      await send(node, request);
    } catch (error) {
      const isFinal = isQuorateError(
        error,
        "forbidden",
        "already_decided",
        "invalid_input",
        "refused",
        "expired",
      );
      if (!isFinal && !(error instanceof OverQuota) && now <= request.deadline) isDone = false;
      else node.log.warn({ agentId, requestId, reason: describeError(error) }, "a follow-up was refused");
    }
  }
  return isDone;
}

async function send(node: Node, request: Request): Promise<void> {
  const agent = await getAgent(node.connection, request.agentId);
  if (node.serves(agent)) {
    await admit(node, request);
    return announce(node, memberRoutes.forwardRequest, { request });
  }
  // An endpoint on chain is a stranger's URL, so only the operator can have this node call it.
  if (!node.peerCommittees?.includes(agent.committeeId)) {
    throw new QuorateError(
      "forbidden",
      `This node does not call committee ${agent.committeeId}. List it as a peer.`,
    );
  }
  const { members } = await getCommittee(node.connection, agent.committeeId);
  const options = { signal: node.signal, timeoutMs: MEMBER_CALL_MS };
  await Promise.any(
    members.map((member) => node.nodes.call(member, committerRoutes.submitRequest, { request }, options)),
  ).catch((error: AggregateError) => Promise.reject(error.errors[0]));
}
