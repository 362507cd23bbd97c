import { type Handler, handle, longPoll } from "@quorate/host";
import { committerRoutes, QuorateError, type RequestStatus } from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { askersIn, forAsker, readsAll, throughGate } from "../access.ts";
import { admit } from "../admit.ts";
import { announce, type Node } from "../node.ts";
import { askersOf, votesOf } from "../pool/pending.ts";
import { memberRoutes } from "../routes.ts";

type Known = { status: RequestStatus; askers?: Address[] };

async function statusOf(node: Node, agentId: number, requestId: Hash): Promise<Known> {
  const { pool, replica } = node;
  const pending = pool.get(requestId);
  if (pending?.request.agentId === agentId) {
    return { status: { status: "pending", votes: votesOf(pending) }, askers: askersOf(pending.request) };
  }
  const ended = await pool.endingOf(requestId);
  const answer = await replica.answerTo(agentId, requestId);
  const [record] = await throughGate(node, [answer?.record], { isNode: false });
  if (answer?.record && record) {
    const { seq, blockNumber } = answer;
    const votes = ended?.ending.votes ?? [];
    return {
      status: { status: "committed", votes, seq, blockNumber, record },
      askers: askersIn(answer.record),
    };
  }
  if (ended?.agentId !== agentId || ended.ending.status === "committed") {
    return { status: { status: "unknown" } };
  }
  return { status: ended.ending, askers: ended.askers };
}

export function askerHandlers(node: Node): Handler[] {
  return [
    handle(committerRoutes.submitRequest, async ({ request, after }) => {
      const requestId = await admit(node, request, after);
      // The pool's copy was checked. This one may only share its ID.
      const pending = node.pool.get(requestId);
      if (pending) announce(node, memberRoutes.forwardRequest, { request: pending.request });
      return { requestId };
    }),

    handle(committerRoutes.requestStatus, async ({ agentId, requestId, waitMs }, { caller, signal }) => {
      const { status, askers } = await longPoll(node.bells.endings, {
        waitMs,
        signals: [signal, node.signal],
        look: () => statusOf(node, agentId, requestId),
        isReady: (known) => known.status.status !== "pending",
      });
      const record = status.status === "committed" ? status.record : undefined;
      const own = record && forAsker(record, caller);
      if (!askers || (askers.includes(caller) && own === record)) return status;
      const view = await node.views.at(agentId, await node.blocks.refresh());
      if (await readsAll(node, view, caller)) return status;
      if (status.status === "committed" && askers.includes(caller)) {
        const parts = status.record.parts.map(() => null);
        return { ...status, record: own ?? { ...status.record, parts } };
      }
      throw new QuorateError("forbidden", `${caller} did not make that request. Ask as whoever did.`);
    }),
  ];
}
