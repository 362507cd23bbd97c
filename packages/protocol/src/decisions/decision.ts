import {
  type Address,
  encodeAbiParameters,
  getAddress,
  type Hash,
  keccak256,
  type TypedDataDefinition,
  zeroAddress,
} from "viem";
import { z } from "zod";
import { address, hash, hex, int256, positive, timestamp, uint256 } from "../base/primitives.ts";
import { type Deployment, domainOf } from "../network/deployment.ts";

/** The asset address that stands for the chain's own coin. */
export const ETH: Address = zeroAddress;

/** One call from an agent's account. It may give its target an allowance, which is zeroed after the call. */
export const Action = z.strictObject({
  target: address,
  value: uint256.default(0n),
  data: hex.refine((data) => data.length <= 2 + 2 * 32_768, "expected at most 32 KiB").default("0x"),
  allowanceToken: address.default(zeroAddress),
  allowance: uint256.default(0n),
});
export type Action = z.output<typeof Action>;

/** The action of a proposal that asks for a verdict alone. */
export const noAction: Action = Action.parse({ target: zeroAddress });

export function hasAction(action: Action): boolean {
  return action.target !== zeroAddress;
}

export type Payment = { payee: Address; asset: Address; amount: bigint };

/** What an action pays, if the contract takes it for a plain payment: ETH with no data, or an exact ERC-20 `transfer`. */
export function paymentOf(action: Action): Payment | undefined {
  const { target, value, data, allowance } = action;
  if (!hasAction(action) || allowance > 0n) return undefined;
  if (data === "0x") return { payee: target, asset: ETH, amount: value };
  const [, payee, amount] = /^0xa9059cbb0{24}([\da-f]{40})([\da-f]{64})$/i.exec(data) ?? [];
  return payee && value === 0n
    ? { payee: getAddress(`0x${payee}`), asset: target, amount: BigInt(`0x${amount}`) }
    : undefined;
}

export const actionFields = [
  { name: "target", type: "address" },
  { name: "value", type: "uint256" },
  { name: "data", type: "bytes" },
  { name: "allowanceToken", type: "address" },
  { name: "allowance", type: "uint256" },
] as const;

/** The range in which one of the account's balances may move during an action. */
export const Bound = z.strictObject({ asset: address, min: int256, max: int256 });
export type Bound = z.output<typeof Bound>;

export const boundFields = [
  { name: "asset", type: "address" },
  { name: "min", type: "int256" },
  { name: "max", type: "int256" },
] as const;

/** What a committee certifies about a proposal. */
export const Verdict = z.strictObject({
  key: hash,
  attempt: positive,
  approved: z.boolean(),
  /** Makes an approval wait for the approver, whatever the policy would allow. */
  needsHuman: z.boolean(),
  deadline: timestamp,
  action: Action,
  bounds: z.array(Bound),
});
export type Verdict = z.output<typeof Verdict>;

/** In the order of the contract's `Status`, which starts with `None`. */
export const decisionStatuses = [
  /** The agent said no. */
  "rejected",
  /** The agent approved, and the approver must confirm. */
  "awaiting-human",
  /** Its action may run, and has not yet. With no action, this is final. */
  "approved",
  /** Its action ran. */
  "executed",
  /** The owner or the approver cancelled it, or the agent began a new epoch. */
  "cancelled",
  /** Its deadline passed while it was open. */
  "expired",
] as const;

/** Where a decision stands. One that is rejected, cancelled or expired may be tried again under its key. */
export type DecisionStatus = (typeof decisionStatuses)[number];

/** Whether a decision in this state may be tried again under the same key. */
export function isRetryable(status: DecisionStatus): boolean {
  return status === "rejected" || status === "cancelled" || status === "expired";
}

/** Why the policy would wait for the approver, in the order of the contract's `Hold`. */
export const holds = [
  "none",
  "flagged",
  "not-listed",
  "no-budget",
  "over-decision-limit",
  "over-period-budget",
  "payee-not-listed",
  "standing-approval",
  "nft-transfer",
  "protected-target",
] as const;

/** Why a decision waits for the approver, or `none`. It is the contracts' `IPolicies.Hold`, by name. */
export type Hold = (typeof holds)[number];

const holdReasons: Record<Hold, string> = {
  none: "the policy lets it run unattended",
  flagged: "the committee saw a risk in it, or not all of its effects or evidence could be checked",
  "not-listed": "the policy does not list this call",
  "no-budget": "the policy has no budget for an asset that it spends",
  "over-decision-limit": "it is above the policy's limit for one decision",
  "over-period-budget": "it is above what is left of this period's budget",
  "payee-not-listed": "the policy does not list its payee",
  "standing-approval": "it grants a standing approval",
  "nft-transfer": "it transfers an NFT",
  "protected-target": "it calls the agent's own account or a Quorate contract",
};

/** A clause that explains a hold, to follow "because". */
export function describeHold(hold: Hold): string {
  return holdReasons[hold];
}

/**
 * The on-chain form of a key such as `invoice-42`. Pass `proposer` for an agent that anyone may propose
 * to, so that a stranger cannot use up someone else's key.
 */
export function hashDecisionKey(key: string, proposer: Address = zeroAddress): Hash {
  // People write INV-42 and inv-42 for one invoice. ASCII alone, since Unicode's case tables change.
  const folded = key.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return keccak256(encodeAbiParameters([{ type: "address" }, { type: "string" }], [proposer, folded]));
}

export function isSameKey(one: string | undefined, other: string): boolean {
  return one !== undefined && hashDecisionKey(one) === hashDecisionKey(other);
}

export function decisionIdOf(agentId: number, keyHash: Hash): Hash {
  return keccak256(
    encodeAbiParameters([{ type: "uint256" }, { type: "bytes32" }], [BigInt(agentId), keyHash]),
  );
}

/** An approver's signature, with all that a relayer needs to execute the decision. */
export const Confirmation = z.strictObject({
  version: z.literal(1),
  agentId: positive,
  decisionId: hash,
  action: Action,
  bounds: z.array(Bound),
  signature: hex,
});
export type Confirmation = z.output<typeof Confirmation>;

/** What the approver signs. `approverEpoch` is 0 when the approver is the owner. */
export function confirmationTypedData(
  deployment: Deployment,
  message: {
    decisionId: Hash;
    attempt: number;
    action: Action;
    bounds: readonly Bound[];
    agentEpoch: number;
    approverEpoch: number;
  },
): TypedDataDefinition {
  return {
    domain: domainOf(deployment, "Decisions"),
    types: {
      Confirmation: [
        { name: "decisionId", type: "bytes32" },
        { name: "attempt", type: "uint32" },
        { name: "action", type: "Action" },
        { name: "bounds", type: "Bound[]" },
        { name: "agentEpoch", type: "uint32" },
        { name: "approverEpoch", type: "uint32" },
      ],
      Action: actionFields,
      Bound: boundFields,
    },
    primaryType: "Confirmation",
    message,
  };
}

/** An approved action that has yet to run. Anyone may send it. */
export const Execution = z.strictObject({
  agentId: positive,
  decisionId: hash,
  action: Action,
  bounds: z.array(Bound),
});
export type Execution = z.output<typeof Execution>;

/** A purchase that has lapsed, and whose price anyone may return to the agent's account. */
export const Refund = z.strictObject({ agentId: positive, nonce: hash });
export type Refund = z.output<typeof Refund>;
