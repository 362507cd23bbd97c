import { type Address, encodeAbiParameters, type Hash, hashTypedData, keccak256, zeroHash } from "viem";
import { z } from "zod";
import { address, count, hash, hex, positive, timestamp, uint256 } from "../base/primitives.ts";
import { actionFields, boundFields, Verdict } from "../decisions/decision.ts";
import { type Deployment, domainOf } from "../network/deployment.ts";

/** The most interactions that one commit carries. */
export const MAX_ENTRIES = 32;

/** Where an agent's history stands. */
export const HistoryHead = z.strictObject({ length: count, head: hash });
export type HistoryHead = z.output<typeof HistoryHead>;

export const emptyHistory: HistoryHead = { length: 0, head: zeroHash };

export const Entry = z.strictObject({ record: hash, executor: address });
export type Entry = z.output<typeof Entry>;

/** An interaction as the chain knows it. */
export type LandedEntry = Entry & { seq: number; blockNumber: number; txHash: Hash };

/** What became of a request made on chain, in the order of the ledger's `Outcome`, which starts with `None`. */
export const requestOutcomes = [
  /** No commit has settled it. Its tip is held. */
  "pending",
  /** The agent answered. The tip goes to the executor. */
  "answered",
  /** The agent approved. The decision may still wait for a person, and its action may not have run. */
  "approved",
  /** The agent said no. The tip goes to the executor, as it does for an approval. */
  "rejected",
  /** The committee would not take it. The asker may reclaim the tip. */
  "refused",
  /** Its deadline passed first. The asker may reclaim the tip. */
  "expired",
] as const;

/** What became of a request that was made on chain. */
export type RequestOutcome = (typeof requestOutcomes)[number];

/** The ledger's `Commit`. */
export const Commit = z.strictObject({
  agentId: positive,
  validUntil: timestamp,
  entries: z.array(Entry).max(MAX_ENTRIES),
  verdicts: z.array(Verdict).max(1),
  settlements: z
    .array(z.strictObject({ requestId: uint256, outcome: count, entry: count }))
    .max(2 * MAX_ENTRIES),
  publication: hex,
});
export type Commit = z.output<typeof Commit>;

/** A FROST signature as the contract takes it. */
export const GroupSignature = z.strictObject({ rx: uint256, ry: uint256, z: uint256 });
export type GroupSignature = z.output<typeof GroupSignature>;

/** A commit that a committee has signed. It lands only on `parent`, in `epoch`. */
export const Certificate = z.strictObject({
  version: z.literal(1),
  epoch: count,
  parent: HistoryHead,
  commit: Commit,
  signature: GroupSignature,
});
export type Certificate = z.output<typeof Certificate>;

/** The history after `entries`, as the ledger works it out. */
export function extendHistory(
  parent: HistoryHead,
  entries: readonly { record: Hash; executor: Address }[],
): HistoryHead {
  const link = [{ type: "bytes32" }, { type: "bytes32" }, { type: "address" }] as const;
  return {
    length: parent.length + entries.length,
    head: entries.reduce(
      (head, { record, executor }) => keccak256(encodeAbiParameters(link, [head, record, executor])),
      parent.head,
    ),
  };
}

const effectsParameters = [
  { type: "uint256" },
  {
    type: "tuple[]",
    components: [
      { name: "key", type: "bytes32" },
      { name: "attempt", type: "uint32" },
      { name: "approved", type: "bool" },
      { name: "needsHuman", type: "bool" },
      { name: "deadline", type: "uint40" },
      { name: "action", type: "tuple", components: actionFields },
      { name: "bounds", type: "tuple[]", components: boundFields },
    ],
  },
  {
    type: "tuple[]",
    components: [
      { name: "requestId", type: "uint256" },
      { name: "outcome", type: "uint8" },
      { name: "entry", type: "uint16" },
    ],
  },
  { type: "bytes" },
] as const;

/** The digest that a committee signs, which is also the certificate's ID. */
export function certificateDigest(
  deployment: Deployment,
  { epoch, parent, commit }: Pick<Certificate, "epoch" | "parent" | "commit">,
): Hash {
  const { head, length } = extendHistory(parent, commit.entries);
  const effects = encodeAbiParameters(effectsParameters, [
    BigInt(commit.entries.length),
    commit.verdicts,
    commit.settlements,
    commit.publication,
  ]);
  return hashTypedData({
    domain: domainOf(deployment, "InteractionLedger"),
    types: {
      Certificate: [
        { name: "agentId", type: "uint256" },
        { name: "epoch", type: "uint32" },
        { name: "head", type: "bytes32" },
        { name: "length", type: "uint64" },
        { name: "validUntil", type: "uint40" },
        { name: "effects", type: "bytes32" },
      ],
    },
    primaryType: "Certificate",
    message: {
      agentId: BigInt(commit.agentId),
      epoch,
      head,
      length: BigInt(length),
      validUntil: commit.validUntil,
      effects: keccak256(effects),
    },
  });
}
