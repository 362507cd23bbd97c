// The ledger never sees a record, so a committee can certify one that tells of another verdict than the chain's.
import {
  type Action,
  type Bound,
  type Deployment,
  decisionIdOf,
  hashDecisionKey,
  type InteractionRecord,
  type Introduction,
  introductionOf,
  requestIdOf,
  requestOf,
  sameJson,
} from "@quorate/protocol";
import type { Hash } from "viem";

/** A verdict as the chain has it. */
export type Landed = {
  agentId: number;
  decisionId: Hash;
  attempt: number;
  /** Its status then or since: only a rejection is ever `rejected`. */
  status: string;
  action: Action;
  bounds: readonly Bound[];
};

export const NO_RECORD = "no record of its commit tells of that verdict";

/** Whether a record says that it made this attempt of this decision. */
export function claims({ header: { verdict } }: InteractionRecord, landed: Landed): boolean {
  return (
    verdict?.attempt === landed.attempt && decisionIdOf(landed.agentId, verdict.key) === landed.decisionId
  );
}

/** How the record that `claims` a verdict differs from it, as a clause. Parts that are gone are not held against it. */
export function discrepancyOf(
  deployment: Deployment,
  record: InteractionRecord,
  landed: Landed,
): string | undefined {
  const { verdict, job } = record.header;
  if (!verdict) return NO_RECORD;
  if (!sameJson(verdict.action, landed.action)) return "the record's verdict is on another action";
  if (verdict.approved === (landed.status === "rejected")) return "the record has the opposite verdict";
  if (!sameJson(verdict.bounds, landed.bounds)) return "the record's verdict has other bounds";

  const request = requestOf(record);
  if (request) {
    const { proposal, asker } = request;
    if (!proposal || !sameJson(proposal.action, landed.action))
      return "the record's proposal is of another action";
    if (![undefined, asker].some((scope) => hashDecisionKey(proposal.key, scope) === verdict.key))
      return "the record's proposal has another key";
    if (requestIdOf(deployment, request) !== job.requestId) return "the record answers another request";
  }
  const simulation = verdict.approved ? introductionOf(record) : undefined;
  return simulation && !isOf(simulation, landed) ? "the record's simulation is of another action" : undefined;
}

function isOf({ bounds, balances, movements, unseen }: Introduction, landed: Landed): boolean {
  const { target, value } = landed.action;
  const fits = balances.every(({ asset, before, after }) =>
    bounds.some((it) => it.asset === asset && it.min <= after - before && after - before <= it.max),
  );
  const sent = movements.filter(({ kind }) => kind === "eth");
  const reaches =
    value === 0n || unseen.length > 0 || sent.length === 0 || sent.some(({ to }) => to === target);
  return sameJson(bounds, landed.bounds) && fits && reaches;
}

/** A discrepancy as a warning to whoever might sign. */
export function describeDiscrepancy(discrepancy: string): string {
  return `The committee's record disagrees with the verdict on chain: ${discrepancy}. An honest committee never does that. Go by the terms alone, and have the owner pause the agent.`;
}
