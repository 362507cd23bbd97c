import type { View } from "@quorate/jobs";
import { includes } from "@quorate/protocol";
import { getCommittee } from "@quorate/sdk";
import type { Address } from "viem";
import type { Node } from "./node.ts";

export function isMember({ members }: Pick<Node, "members">, caller: Address): boolean {
  return members.committee.members.some(({ account }) => account === caller);
}

/** Whether `caller` is the agent's owner, one of its nodes or a reader. An asker may read only its own. */
export async function readsAll(node: Node, view: View, caller: Address): Promise<boolean> {
  const { owner, committeeId } = view.agent;
  if (caller === owner) return true;
  if (view.status === "ready") {
    const { executors, readers } = view.definition;
    if (executors.includes(caller) || includes(readers, caller)) return true;
  }
  if (committeeId === node.members.committee.committeeId) return isMember(node, caller);
  // The committee that an agent has moved to needs its history.
  if (committeeId === 0) return false;
  return (await getCommittee(node.connection, committeeId)).members.some(({ account }) => account === caller);
}
