// The core has no field for an address book's hash. ERC-8004 metadata will not do: an ERC-721 operator can set it,
// and a seller can plant it for the buyer. The policy is the owner's alone, starts no epoch and ends at a transfer,
// so the hash is stored in its list of calls, as two entries that allow nothing.
import { type Address, concat, getAddress, type Hash, type Hex, slice } from "viem";

type Call = { target: Address; selector: Hex };

/** `setApprovalForAll`, which the contract holds for the approver before it looks at the list. */
const INERT = "0xa22cb465";

/** Each target is "AB", the format's version, the half's number, and that half of the hash. */
const TAGS = ["0x41420100", "0x41420101"] as const;

export function withBookHash(calls: readonly Call[], hash: Hash | undefined): readonly Call[] {
  if (!hash) return calls;
  const halves = TAGS.map((tag, half) => concat([tag, slice(hash, 16 * half, 16 * (half + 1))]));
  return [...calls, ...halves.map((target): Call => ({ target: getAddress(target), selector: INERT }))];
}

export function splitBookHash(calls: readonly Call[]): { calls: readonly Call[]; addressBook?: Hash } {
  const [first, second] = TAGS.map((tag) =>
    calls.find(({ target, selector }) => selector === INERT && target.startsWith(tag)),
  );
  if (!first || !second) return { calls };
  return {
    calls: calls.filter((call) => call !== first && call !== second),
    addressBook: concat([slice(first.target, 4), slice(second.target, 4)]).toLowerCase() as Hash,
  };
}
