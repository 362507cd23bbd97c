import { isAuthentic, type Refusal, type View } from "@quorate/jobs";
import {
  isQuorateError,
  MAX_DEADLINE_SECONDS,
  QuorateError,
  type Request,
  requestIdOf,
} from "@quorate/protocol";
import { timeAfter } from "@quorate/sdk/internal";
import type { Address, Hash } from "viem";
import { requireAdmissible } from "./admit.ts";
import { tellEnded } from "./lead/settle.ts";
import type { Node } from "./node.ts";
import { askersOf, votesOf } from "./pool/pending.ts";

/** Durably refuses a request at the word of its asker or the agent's owner. What was signed before may still land. */
export async function withdraw(node: Node, given: Request, caller: Address): Promise<Hash> {
  const { connection, pool, replica } = node;
  const id = requestIdOf(connection.deployment, given);
  const pending = pool.get(id);
  // The pool's copy was checked. This one may only share its ID.
  const request = pending?.request ?? given;
  const { agentId, origin, deadline } = request;
  const view = await node.views.at(agentId, await node.blocks.refresh());
  const isOwner = caller === view.agent.owner;
  // Whoever prompted one agent's question has no say over the agent that is asked.
  const isOwn = origin.kind !== "directive" || origin.cause.header.job.agentId === agentId;
  const askers = isOwn ? askersOf(request) : [request.asker];
  if (!(isOwner || askers.includes(caller)) || !(pending || (await isAuthentic(connection, request)))) {
    const message = `${caller} did not make that request. Withdraw it as whoever did, or as the agent's owner.`;
    throw new QuorateError("forbidden", message);
  }
  if (origin.kind === "chain") {
    throw new QuorateError(
      "refused",
      `Request ${origin.id} was made on chain, so it stands until its deadline.`,
    );
  }
  if (!pending && deadline > timeAfter(view.latest) + 2 * MAX_DEADLINE_SECONDS) {
    throw new QuorateError(
      "invalid_input",
      "The request's deadline is too far away to keep a withdrawal until then.",
    );
  }
  if (await replica.answerTo(agentId, id)) return id;

  const refusal = (!pending && (await whyTurnedAway(node, view, request))) || {
    code: "refused" as const,
    reason: `The request was withdrawn by ${caller}.`,
  };
  const ending = { status: "refused" as const, votes: pending ? votesOf(pending) : [], ...refusal };
  await pool.bar(id, request, ending, isOwner && view.status !== "not-served");
  if (pending) tellEnded(node, pending, ending);
  return id;
}

/** One that is sent again then gets the reason that it got before. */
async function whyTurnedAway(node: Node, view: View, request: Request): Promise<Refusal | undefined> {
  try {
    await requireAdmissible(node, view, request);
    return undefined;
  } catch (error) {
    if (!isQuorateError(error) || error.code === "unavailable") return undefined;
    return { code: error.code, reason: error.message };
  }
}
