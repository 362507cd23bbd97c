import { createGate } from "@quorate/memory";
import { grantsOf, type InteractionRecord, includes, requestOf, withoutParts } from "@quorate/protocol";
import { type Connection, getCommittee } from "@quorate/sdk";
import type { Chain, Members, View } from "@quorate/validation";
import type { Address } from "viem";
import { askersOf } from "./machine/ending.ts";

type Committees = { connection: Connection; members: Members };

export function isMember(members: Members, caller: Address): boolean {
  return members.committee.members.some(({ account }) => account === caller);
}

/** Whether `caller` is one of the agent's executors, or a member of the committee that it names now. */
export async function isNodeOf(
  { connection, members }: Committees,
  view: View,
  caller: Address,
): Promise<boolean> {
  const { committeeId } = view.agent;
  if (view.status === "ready" && view.definition.executors.includes(caller)) return true;
  if (committeeId === members.committee.committeeId) return isMember(members, caller);
  if (committeeId === 0) return false;
  return (await getCommittee(connection, committeeId)).members.some(({ account }) => account === caller);
}

/** Whether `caller` is the agent's owner, one of its nodes or a reader. An asker may read only its own. */
export async function readsAll(committees: Committees, view: View, caller: Address): Promise<boolean> {
  const isReader =
    view.status === "ready" && (view.definition.public || includes(view.definition.readers, caller));
  return caller === view.agent.owner || isReader || isNodeOf(committees, view, caller);
}

export function askersIn(record: InteractionRecord): Address[] {
  const request = requestOf(record);
  return request ? askersOf(request) : [record.header.asker];
}

/**
 * A record as one of its askers may read it. Whoever only prompted another agent's question gets what
 * comes back in the reply, and not what this agent's tools returned.
 */
export function forAsker(record: InteractionRecord, caller: Address): InteractionRecord | undefined {
  if (!askersIn(record).includes(caller)) return undefined;
  const origin = requestOf(record)?.origin;
  const isOwn = origin?.kind !== "directive" || origin.cause.header.job.agentId === record.header.job.agentId;
  if (isOwn || caller === record.header.asker) return record;
  return { ...record, parts: record.parts.map((part) => (part?.kind === "tool" ? null : part)) };
}

/** An approval that is still in time, as its approver may read it: the header and the simulation, and nobody's words. */
export function forApprover(record: InteractionRecord, now: number): InteractionRecord | undefined {
  const { verdict } = record.header;
  if (!verdict?.approved || verdict.deadline < now) return undefined;
  const parts = record.parts.map((part) =>
    part?.kind === "tool" && part.call.name === "introduce_decision" ? part : null,
  );
  return { ...record, parts };
}

/**
 * Records without what an ended grant hides. The agent's nodes get what has only expired, since a renewal
 * must restore it, and their own gates hide it meanwhile.
 */
export async function throughGate(
  chain: Chain,
  records: readonly (InteractionRecord | undefined)[],
  { isNode }: { isNode: boolean },
): Promise<(InteractionRecord | null)[]> {
  const states = await chain.getGrantStates([...new Set(records.flatMap((it) => (it ? grantsOf(it) : [])))]);
  const kept = states.map((state) =>
    isNode && state.status === "expired" ? { ...state, status: "live" as const } : state,
  );
  const isHidden = createGate(kept, { kind: "reader" });
  return records.map((record) => (record ? withoutParts(record, isHidden) : null));
}
