// How a request enters the pool, is withdrawn from it, and returns to it after a reorg.
import { MAX_DEADLINE_SECONDS, QuorateError, type Request, sameJson } from "@quorate/protocol";
import { REORG_SECONDS } from "@quorate/sdk/internal";
import { whyNotAdmitted } from "@quorate/validation";
import type { Address, Hash } from "viem";
import { askersOf, votesOf } from "../machine/ending.ts";
import type { Ports } from "./ports.ts";

type Needs = Pick<Ports, "runtime" | "chain" | "views" | "replica" | "pool" | "quota" | "triggers">;

/** Durably pools a request, or throws why not. One that was admitted before is admitted again, to no effect. */
export async function admit(
  { runtime, chain, views, replica, pool, quota, triggers }: Needs,
  request: Request,
  { after = 0, isVouchedFor = false }: { after?: number | undefined; isVouchedFor?: boolean } = {},
): Promise<Hash> {
  const { agentId, asker, origin, grants = [], seenBlock = 0 } = request;
  const id = chain.requestIdOf(request);
  const isKnown = pool.get(id) || (await pool.endingOf(id));
  const outdated = isKnown && origin.kind === "trigger" && (await outdatedBy({ chain, pool }, id, request));
  if (isKnown && !outdated) return id;

  if (!(await chain.isAuthentic(request))) {
    throw new QuorateError(
      "unauthenticated",
      origin.kind === "signed"
        ? `The request was not signed by ${asker}. Sign it with that key, for this deployment.`
        : "This node's chain does not show what made the request. Try again once that has landed.",
    );
  }
  const view = await views.fresh(agentId, Math.max(after, seenBlock));
  const add = (): Promise<void> => replica.holding(grants, () => pool.add(id, request, view.landed.number));
  if (await replica.answerTo(agentId, id)) {
    // It is stored and ends at once, so that it returns to the pool if a reorg drops its commit.
    const isRecent = view.landed.timestamp <= request.deadline + REORG_SECONDS;
    if (isRecent && (await chain.areLive(grants, view.latest))) await add();
    return id;
  }

  const refusal = await whyNotAdmitted(chain, view, request, runtime.clock.timeAfter(view.latest));
  if (refusal) throw new QuorateError(refusal.code, refusal.reason);
  if (outdated) await pool.forget(id, outdated);
  const take = (): Promise<void> => quota.admit(view, { id, request, isVouchedFor }, add);
  await (origin.kind === "trigger" ? triggers.limit(view, id, request, take) : take());
  return id;
}

/**
 * A trigger's request keeps its ID when an edit or a reorg changes the rest of it. This gives the copy that holds
 * the ID and can no longer be answered, unless it was withdrawn. History still takes the ID only once.
 */
async function outdatedBy(
  { chain, pool }: Pick<Needs, "chain" | "pool">,
  id: Hash,
  request: Request,
): Promise<Request | undefined> {
  const held = pool.get(id)?.request ?? (await pool.requestOf(id));
  if (!held || sameJson(held, request)) return undefined;
  const ending = (await pool.endingOf(id))?.ending;
  const isWithdrawn = ending?.status === "refused" && ending.code === "refused";
  return isWithdrawn || (await chain.isAuthentic(held)) ? undefined : held;
}

/** Durably refuses a request at the word of its asker or the agent's owner. What was signed before may still land. */
export async function withdraw(needs: Needs, given: Request, caller: Address): Promise<Hash> {
  const { runtime, chain, views, replica, pool } = needs;
  const id = chain.requestIdOf(given);
  const pending = pool.get(id);
  // The pool's copy was checked. This one may only share its ID.
  const request = pending?.request ?? given;
  const { agentId, origin, deadline } = request;
  const view = await views.fresh(agentId);
  const time = runtime.clock.timeAfter(view.latest);
  const isOwner = caller === view.agent.owner;
  // Whoever prompted one agent's question has no say over the agent that is asked.
  const isOwn = origin.kind !== "directive" || origin.cause.header.job.agentId === agentId;
  const askers = isOwn ? askersOf(request) : [request.asker];
  if (!(isOwner || askers.includes(caller)) || !(pending || (await chain.isAuthentic(request)))) {
    const message = `${caller} did not make that request. Withdraw it as its asker, or as the agent's owner.`;
    throw new QuorateError("forbidden", message);
  }
  if (origin.kind === "chain") {
    const message = `Request ${origin.id} was made on chain, so it stands until its deadline.`;
    throw new QuorateError("refused", message);
  }
  if (!pending && deadline > time + 2 * MAX_DEADLINE_SECONDS) {
    const message = "The request's deadline is too far away to keep a withdrawal until then.";
    throw new QuorateError("invalid_input", message);
  }
  if (await replica.answerTo(agentId, id)) return id;

  // One that was turned away, and is sent again, gets the reason that it got before.
  const earlier = !pending && (await whyNotAdmitted(chain, view, request, time).catch(() => undefined));
  const refusal = earlier || { code: "refused" as const, reason: `The request was withdrawn by ${caller}.` };
  const ending = { status: "refused" as const, votes: pending ? votesOf(pending) : [], ...refusal };
  await pool.bar(id, request, ending, isOwner && view.status !== "not-served");
  return id;
}

/** Admits again the requests whose answer or refusal is no longer on chain. */
export async function reopenUndone(
  { chain, views, replica, pool, followUps }: Needs & Pick<Ports, "followUps">,
  agentId: number,
  isRewound: boolean,
): Promise<void> {
  const settled = await pool.settled(agentId);
  if (settled.length === 0) return;
  const view = await views.current(agentId);
  if (view.status !== "ready") return;
  for (const { admitted, ending } of settled) {
    const { origin, asker, deadline } = admitted.request;
    if (ending.status === "committed") {
      const answer = await replica.answerTo(agentId, admitted.requestId);
      if (!answer) await pool.reopen(admitted);
      // It may be in history with another answer, or in another block.
      else if (isRewound && answer.record) await followUps.note(answer.record);
    } else if (ending.status === "refused" && origin.kind === "chain") {
      const made = await chain.getChainRequest(origin.id, view.landed);
      const isSettled = made?.asker === asker && made.deadline === deadline && made.outcome !== "pending";
      if (!isSettled)
        await pool.reopen({ ...admitted, refusal: { code: ending.code, reason: ending.reason } });
    }
  }
}
