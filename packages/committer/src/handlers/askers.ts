import { type Handler, handle, longPoll } from "@quorate/host";
import { areLive } from "@quorate/jobs";
import { committerRoutes, isSameKey, QuorateError, type RequestStatus } from "@quorate/protocol";
import type { Address } from "viem";
import { forAsker, readsAll } from "../access.ts";
import { admit } from "../admit.ts";
import { announce, type Node } from "../node.ts";
import { askersOf } from "../pool/pending.ts";
import { memberRoutes } from "../routes.ts";
import { type Known, statusOf, waitOf } from "../status.ts";
import { withdraw } from "../withdraw.ts";

/** Each may be 200,000 characters long. */
const MAX_FOUND = 16;

/** As much of a request's status as `caller` may know. */
async function tell(
  node: Node,
  agentId: number,
  { status, askers }: Known,
  caller: Address,
): Promise<RequestStatus> {
  const record = status.status === "committed" ? status.record : undefined;
  const own = record && forAsker(record, caller);
  if (!askers || (askers.includes(caller) && own === record)) return status;
  node.callers.spendRead(caller);
  const view = await node.views.at(agentId, await node.blocks.refresh());
  if (await readsAll(node, view, caller)) return status;
  if (status.status === "committed" && askers.includes(caller)) {
    const parts = status.record.parts.map(() => null);
    return { ...status, record: own ?? { ...status.record, parts } };
  }
  throw new QuorateError("forbidden", `${caller} did not make that request. Ask as whoever did.`);
}

export function askerHandlers(node: Node): Handler[] {
  return [
    handle(committerRoutes.submitRequest, async ({ request, after }) => {
      const requestId = await admit(node, request, { after });
      // The pool's copy was checked. This one may only share its ID.
      const pending = node.pool.get(requestId);
      if (pending) announce(node, memberRoutes.forwardRequest, { request: pending.request });
      return { requestId };
    }),

    handle(committerRoutes.requestStatus, async ({ agentId, requestId, waitMs }, { caller, signal }) => {
      const known = await longPoll(node.notifiers.endings, {
        waitMs,
        signals: [signal, node.signal],
        look: () => statusOf(node, agentId, requestId),
        isReady: ({ status }) => status.status !== "pending",
      });
      const status = await tell(node, agentId, known, caller);
      const pending = status.status === "pending" && node.pool.get(requestId);
      // That it is pending is worth saying even while the RPC is down.
      return pending ? { ...status, ...(await waitOf(node, pending).catch(() => undefined)) } : status;
    }),

    handle(committerRoutes.withdrawRequest, async ({ request }, { caller }) => {
      const known = await statusOf(node, request.agentId, await withdraw(node, request, caller));
      return tell(node, request.agentId, known, caller);
    }),

    handle(committerRoutes.findProposals, async ({ agentId, key }, { caller }) => {
      const view = await node.views.at(agentId, await node.blocks.refresh());
      const isReader = await readsAll(node, view, caller);
      const waiting = node.pool.all().map(({ request }) => request);
      const requests = [...waiting, ...(await node.pool.endedUnder(agentId, key))]
        .filter((request) => request.agentId === agentId && isSameKey(request.proposal?.key, key))
        .filter((request) => isReader || askersOf(request).includes(caller))
        .slice(0, MAX_FOUND);
      const live = await Promise.all(
        requests.map(({ grants }) => areLive(node.connection, grants, view.latest)),
      );
      return { requests: requests.filter((_, index) => live[index]) };
    }),
  ];
}
