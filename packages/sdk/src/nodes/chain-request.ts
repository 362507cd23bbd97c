import {
  committerRoutes,
  isQuorateError,
  type Member,
  QuorateError,
  type Request,
  requestIdOf,
} from "@quorate/protocol";
import { createBlockWatcher, untilBlock } from "../blocks.ts";
import { noteBlock } from "../chain/floor.ts";
import { type ChainRequest, getAgent, getChainRequest } from "../chain/index.ts";
import { getRequestMade } from "../chain/requests.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, MEMBER_MS } from "./committee.ts";
import { proveInteraction } from "./interaction.ts";

/** A request made on chain, and what its agent's committee adds for a caller who may read it. */
export type ChainRequestReport = ChainRequest & {
  /** The agent's answer, checked against the chain. */
  response?: string;
  /** Why it was refused, or why no member takes it while it is pending, on one member's word. */
  reason?: string;
};

/** How long a member gets to see the block that the caller has seen. */
const CATCH_UP_MS = 3_000;

/** Waits until a request made on chain is no longer pending. It needs no node. An abort throws its reason. */
export async function awaitChainRequest(
  connection: Connection,
  id: number,
  { confirmations = 1, signal }: { confirmations?: number; signal?: AbortSignal } = {},
): Promise<ChainRequest> {
  const blocks = createBlockWatcher(connection, { confirmations });
  blocks.hurry();
  return untilBlock({ blocks, signal }, async (seen) => {
    const request = await getChainRequest(connection, id, { blockHash: seen.landed.hash });
    if (request && request.outcome !== "pending") {
      noteBlock(connection, seen.landed.number);
      return request;
    }
    if (!request && !(await getChainRequest(connection, id))) {
      throw new QuorateError("not_found", `There is no request ${id} on chain. Check its ID.`);
    }
    return undefined;
  });
}

/** Offers a pending request to every member, which also has them look again at one that was over a cap. */
async function whyNotTaken(
  nodes: NodeClient,
  members: readonly Member[],
  request: Request,
): Promise<string | undefined> {
  const offers = members.map((member) =>
    nodes.call(member, committerRoutes.submitRequest, { request }, { timeoutMs: CATCH_UP_MS }),
  );
  return Promise.any(offers).then(
    () => undefined,
    ({ errors }: AggregateError) =>
      errors.every((error) => isQuorateError(error, "forbidden", "refused", "rate_limited"))
        ? errors[0]?.message
        : undefined,
  );
}

/** Adds the answer, or the reason for a refusal. The chain's word stands even if no member gives either. */
export async function explainChainRequest(
  connection: Connection,
  nodes: NodeClient,
  request: ChainRequest,
): Promise<ChainRequestReport> {
  const { id, agentId, outcome } = request;
  const made = outcome !== "expired" && (await getRequestMade(connection, id));
  if (!made) return request;
  const agent = await getAgent(connection, agentId);
  // Anyone can make a request to an agent that has no committee.
  const members = agent.committeeId === 0 ? [] : (await committeeOf(connection, agent)).members;
  if (outcome === "pending") {
    const reason = await whyNotTaken(nodes, members, made);
    return reason === undefined ? request : { ...request, reason };
  }
  const asked = { agentId, requestId: requestIdOf(connection.deployment, made) };
  for (const member of members) {
    const status = await nodes
      .call(
        member,
        committerRoutes.requestStatus,
        { ...asked, waitMs: CATCH_UP_MS },
        { timeoutMs: MEMBER_MS },
      )
      .catch(() => undefined);
    if (status?.status === "refused" && outcome === "refused") return { ...request, reason: status.reason };
    const answer = status?.status === "committed" && (await proveInteraction(connection, asked, status));
    if (answer && answer.seq === request.seq && !answer.withheld)
      return { ...request, response: answer.response };
  }
  return request;
}
