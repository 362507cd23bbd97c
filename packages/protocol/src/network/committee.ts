import type { Address, Hash, TypedDataDefinition } from "viem";
import { type Deployment, domainOf } from "./deployment.ts";

/** A committee's member: its address, and the URL of its node. */
export type Member = { account: Address; endpoint: string };

/** A secp256k1 point, as the contract stores it. */
export type GroupKey = { x: bigint; yParity: number };

/** The members who check an agent's answers, and the key under which a threshold of them sign. */
export type Committee = {
  committeeId: number;
  members: readonly Member[];
  threshold: number;
  key: GroupKey;
  /** The hash of the key generation's first round, which every member signed. */
  transcript: Hash;
};

/** What every member signs to register a committee. */
export function committeeTypedData(
  deployment: Deployment,
  committee: { members: readonly Address[]; threshold: number; key: GroupKey; transcript: Hash },
): TypedDataDefinition {
  const { members, threshold, key, transcript } = committee;
  return {
    domain: domainOf(deployment, "Committees"),
    types: {
      Committee: [
        { name: "members", type: "address[]" },
        { name: "threshold", type: "uint8" },
        { name: "keyX", type: "uint256" },
        { name: "keyYParity", type: "uint8" },
        { name: "transcript", type: "bytes32" },
      ],
    },
    primaryType: "Committee",
    message: { members, threshold, keyX: key.x, keyYParity: key.yParity, transcript },
  };
}

/**
 * How many hand-overs `member` must wait before it may lead. The turn moves on with each interaction,
 * and passes over members that are known to be down.
 */
export function placeInLine(
  committee: { members: readonly Pick<Member, "account">[] },
  turn: { agentId: number; length: number; member: Address; down: ReadonlySet<Address> },
): number {
  const accounts = committee.members.map(({ account }) => account);
  const first = (turn.agentId + turn.length) % accounts.length;
  const line = [...accounts.slice(first), ...accounts.slice(0, first)];
  const place = line.filter((it) => it === turn.member || !turn.down.has(it)).indexOf(turn.member);
  return place === -1 ? Number.POSITIVE_INFINITY : place;
}
