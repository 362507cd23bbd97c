import type { View } from "@quorate/jobs";
import { createGate } from "@quorate/memory";
import { grantsOf, type InteractionRecord, includes, requestOf, withoutParts } from "@quorate/protocol";
import { getCommittee } from "@quorate/sdk";
import { getGrantStates } from "@quorate/sdk/internal";
import type { Address } from "viem";
import type { Node } from "./node.ts";
import { askersOf } from "./pool/pending.ts";

export function isMember({ members }: Pick<Node, "members">, caller: Address): boolean {
  return members.committee.members.some(({ account }) => account === caller);
}

/** Whether `caller` is one of the agent's executors, or a member of the committee that it names now. */
export async function isNodeOf(node: Node, view: View, caller: Address): Promise<boolean> {
  const { committeeId } = view.agent;
  if (view.status === "ready" && view.definition.executors.includes(caller)) return true;
  if (committeeId === node.members.committee.committeeId) return isMember(node, caller);
  if (committeeId === 0) return false;
  return (await getCommittee(node.connection, committeeId)).members.some(({ account }) => account === caller);
}

/** Whether `caller` is the agent's owner, one of its nodes or a reader. An asker may read only its own. */
export async function readsAll(node: Node, view: View, caller: Address): Promise<boolean> {
  const isReader =
    view.status === "ready" && (view.definition.public || includes(view.definition.readers, caller));
  return caller === view.agent.owner || isReader || isNodeOf(node, view, caller);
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

/**
 * Records without what an ended grant hides. The agent's nodes get what has only expired, since a renewal
 * must restore it, and their own gates hide it meanwhile.
 */
export async function throughGate(
  { connection }: Node,
  records: readonly (InteractionRecord | undefined)[],
  { isNode }: { isNode: boolean },
): Promise<(InteractionRecord | null)[]> {
  const states = await getGrantStates(connection, [
    ...new Set(records.flatMap((it) => (it ? grantsOf(it) : []))),
  ]);
  const kept = states.map((state) =>
    isNode && state.status === "expired" ? { ...state, status: "live" as const } : state,
  );
  const isHidden = createGate(kept, { kind: "reader" });
  return records.map((record) => (record ? withoutParts(record, isHidden) : null));
}
