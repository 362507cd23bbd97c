import { type Action, type Bound, type Hold, holds } from "@quorate/protocol";
import type { Address, Hash, Hex } from "viem";
import type { Connection } from "../connection.ts";
import { splitBookHash } from "./book-hash.ts";
import { decisionsOf, nameOf } from "./contracts.ts";
import { type At, read } from "./rpc.ts";

/** What an agent may spend of one asset unattended. Limits are inclusive, and `period` is in seconds. */
export type Budget = { asset: Address; perDecision: bigint; perPeriod: bigint; period: number };

/** What the owner lets an agent do unattended. */
export type Policy = {
  /** At most one for each asset. Spending an asset that has none waits for the approver. */
  budgets: readonly Budget[];
  /** Lets it pay an address that is not in `payees`. */
  anyPayee: boolean;
  payees: readonly Address[];
  /** The functions that it may call, besides plain payments. */
  calls: readonly { target: Address; selector: Hex }[];
  /** A human agent's ID, or 0 for the owner. */
  approver: number;
  /** The hash of the agent's address book. A policy that is set without it leaves the agent with none. */
  addressBook?: Hash;
};

/** What the owner lets an agent do unattended. The policy is empty after a transfer. */
export async function getPolicy(connection: Connection, agentId: number, at?: At): Promise<Policy> {
  const policy = await read(
    connection,
    { ...decisionsOf(connection), functionName: "getPolicy", args: [BigInt(agentId)] },
    at,
  );
  return { ...policy, ...splitBookHash(policy.calls), approver: Number(policy.approver) };
}

/** What was spent unattended in the open window, and when that ends. Zeros if none is open. */
export async function getSpent(
  connection: Connection,
  agentId: number,
  asset: Address,
  at?: At,
): Promise<{ spent: bigint; windowEnd: number }> {
  const [spent, windowEnd] = await read(
    connection,
    { ...decisionsOf(connection), functionName: "spentOf", args: [BigInt(agentId), asset] },
    at,
  );
  return { spent, windowEnd };
}

/** Who confirms held decisions. The ID and epoch are 0 when that is the owner. */
export async function getApprover(
  connection: Connection,
  agentId: number,
  at?: At,
): Promise<{ holder: Address; humanId: number; humanEpoch: number }> {
  const [holder, humanId, humanEpoch] = await read(
    connection,
    {
      ...decisionsOf(connection),
      functionName: "approverOf",
      args: [BigInt(agentId)],
    },
    at,
  );
  return { holder, humanId: Number(humanId), humanEpoch };
}

/** Asks the contract what the policy would do with an action. */
export async function previewAction(
  connection: Connection,
  { agentId, action, bounds }: { agentId: number; action: Action; bounds: readonly Bound[] },
  at?: At,
): Promise<Hold> {
  const hold = await read(
    connection,
    { ...decisionsOf(connection), functionName: "preview", args: [BigInt(agentId), action, bounds] },
    at,
  );
  return nameOf(holds, hold);
}
