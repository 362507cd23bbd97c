import { type Handler, handle, longPoll } from "@quorate/host";
import { committerRoutes, isSameKey, QuorateError, type RequestStatus } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import type { Address } from "viem";
import { forAsker, readsAll } from "../access.ts";
import type { Callers } from "../callers.ts";
import { askersOf } from "../machine/ending.ts";
import type { Member } from "../member/member.ts";
import type { Ports } from "../member/ports.ts";
import type { Known } from "../member/status.ts";

type Options = Pick<Ports, "runtime" | "members" | "chain" | "views" | "pool"> & {
  connection: Connection;
  callers: Callers;
  member: Member;
};

/** Each may be 200,000 characters long. */
const MAX_FOUND = 16;

/** As much of a request's status as `caller` may know. */
async function tell(
  options: Options,
  agentId: number,
  { status, askers }: Known,
  caller: Address,
): Promise<RequestStatus> {
  const record = status.status === "committed" ? status.record : undefined;
  const own = record && forAsker(record, caller);
  if (!askers || (askers.includes(caller) && own === record)) return status;
  options.callers.spendRead(caller);
  const view = await options.views.fresh(agentId);
  if (await readsAll(options, view, caller)) return status;
  if (status.status === "committed" && askers.includes(caller)) {
    const parts = status.record.parts.map(() => null);
    return { ...status, record: own ?? { ...status.record, parts } };
  }
  throw new QuorateError(
    "forbidden",
    `${caller} did not make that request. Ask as its asker, or as a reader of agent ${agentId}.`,
  );
}

export function askerHandlers(options: Options): Handler[] {
  const { runtime, chain, pool, member } = options;
  return [
    handle(committerRoutes.submitRequest, async ({ request, after }) => ({
      requestId: await member.submit(request, after),
    })),

    handle(committerRoutes.requestStatus, async ({ agentId, requestId, waitMs }, { caller, signal }) => {
      const known = await longPoll(pool.endings, {
        waitMs,
        signals: [signal, runtime.signal],
        look: () => member.statusOf(agentId, requestId),
        isReady: ({ status }) => status.status !== "pending",
      });
      const status = await tell(options, agentId, known, caller);
      const pending = status.status === "pending" && pool.get(requestId);
      // That it is pending is worth saying even while the RPC is down.
      return pending ? { ...status, ...(await member.waitOf(pending).catch(() => undefined)) } : status;
    }),

    handle(committerRoutes.withdrawRequest, async ({ request }, { caller }) => {
      const known = await member.statusOf(request.agentId, await member.withdraw(request, caller));
      return tell(options, request.agentId, known, caller);
    }),

    handle(committerRoutes.findProposals, async ({ agentId, key }, { caller }) => {
      const view = await options.views.fresh(agentId);
      const isReader = await readsAll(options, view, caller);
      const waiting = pool.all().map(({ request }) => request);
      const requests = [...waiting, ...(await pool.endedUnder(agentId, key))]
        .filter((request) => request.agentId === agentId && isSameKey(request.proposal?.key, key))
        .filter((request) => isReader || askersOf(request).includes(caller))
        .slice(0, MAX_FOUND);
      const live = await Promise.all(requests.map(({ grants }) => chain.areLive(grants, view.latest)));
      return { requests: requests.filter((_, index) => live[index]) };
    }),
  ];
}
