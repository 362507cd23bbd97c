// What a member tells an asker about a request. A refusal is told together with what the member had signed.

import { majorityOf, type RequestStatus, type Wait } from "@quorate/protocol";
import { type View, whyUnavailable } from "@quorate/validation";
import type { Address, Hash } from "viem";
import { askersIn, throughGate } from "../access.ts";
import { askersOf, votesOf } from "../machine/ending.ts";
import type { Pending } from "../machine/state.ts";
import { isLive } from "../machine/view.ts";
import type { Signing } from "../store/requests.ts";
import type { Ports } from "./ports.ts";

export type Known = { status: RequestStatus; askers?: Address[] };

/** What is left of a signature, for a request that is not in the history that `view` shows. */
function fateOf({ epoch, parentLength, validUntil }: Signing, view: View): "live" | "doubtful" | "dead" {
  if (view.status !== "ready" || view.missing !== undefined) return "doubtful";
  if (validUntil < view.landed.timestamp) return "dead";
  // A reorg could bring back the head that it was signed on.
  return epoch < view.agent.epoch || parentLength < view.history.length ? "doubtful" : "live";
}

export async function statusOf(
  { chain, views, replica, pool }: Pick<Ports, "chain" | "views" | "replica" | "pool">,
  agentId: number,
  requestId: Hash,
): Promise<Known> {
  const pending = pool.get(requestId);
  if (pending?.request.agentId === agentId) {
    return { status: { status: "pending", votes: votesOf(pending) }, askers: askersOf(pending.request) };
  }
  const ended = await pool.endingOf(requestId);
  const signing = ended?.ending.status === "refused" && (await pool.signingOf(requestId));
  // The view comes first, so that the history is read no earlier than it.
  const fate = signing ? fateOf(signing, await views.fresh(agentId)) : "dead";
  const answer = await replica.answerTo(agentId, requestId);
  const [record] = await throughGate(chain, [answer?.record], { isNode: false });
  if (answer?.record && record) {
    const { seq, blockNumber } = answer;
    const votes = ended?.ending.votes ?? [];
    return {
      status: { status: "committed", votes, seq, blockNumber, record },
      askers: askersIn(answer.record),
    };
  }
  if (answer || ended?.agentId !== agentId || ended.ending.status === "committed") {
    return { status: { status: "unknown" } };
  }
  const { ending, askers } = ended;
  if (!signing || fate === "dead" || ending.status !== "refused") return { status: ending, askers };
  const signedUntil = signing.validUntil;
  return fate === "live"
    ? { status: { status: "pending", votes: ending.votes, wait: "withdrawn", signedUntil }, askers }
    : { status: { ...ending, signedUntil }, askers };
}

/** What stands between a pooled request and the chain. */
export async function waitOf(
  { views, pool, outbox }: Pick<Ports, "views" | "pool" | "outbox">,
  pending: Pending,
): Promise<{ wait: Wait; signedUntil?: number }> {
  const { agentId } = pending.request;
  const view = await views.current(agentId);
  const signing = await pool.signingOf(pending.id);
  const signed = signing && fateOf(signing, view) !== "dead" && { signedUntil: signing.validUntil };
  if (view.status !== "ready" || whyUnavailable(view)) return { wait: "resume", ...signed };

  const valid = votesOf(pending).filter(({ status }) => status === "valid");
  const isAnswered =
    new Set(valid.map(({ executor }) => executor)).size >= majorityOf(view.definition.executors);
  // A certificate that no relayer sends also holds up the requests behind it.
  const live = outbox
    .certificatesOf(agentId)
    .filter((it) => isLive(it.certificate, view, pool.stateOf(agentId)));
  const relay = live.length > 0 && (live.findLast(({ trouble }) => trouble)?.trouble ?? "relayer");
  if (relay && (isAnswered || relay !== "relayer")) return { wait: relay, ...signed };
  return { wait: isAnswered ? "committee" : "executors", ...signed };
}
