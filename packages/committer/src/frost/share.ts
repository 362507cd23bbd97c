import type { FrostPublic, FrostSecret } from "@noble/curves/abstract/frost.js";
import { secp256k1_FROST as frost, secp256k1 } from "@noble/curves/secp256k1.js";
import { type GroupKey, schema } from "@quorate/protocol";
import { type Address, bytesToHex, type Hex, hexToBigInt, hexToBytes, slice } from "viem";
import { z } from "zod";

/** The curve library's types ask for bytes that no other thread shares. */
export type Bytes = Uint8Array<ArrayBuffer>;

export function bytesOf(value: Hex): Bytes {
  return new Uint8Array(hexToBytes(value));
}

/** A compressed secp256k1 point. */
export const point = schema.hex.refine(isPoint, "expected a compressed secp256k1 point");

export function isPoint(value: Hex): boolean {
  return /^0x[0-9a-f]{66}$/.test(value) && secp256k1.utils.isValidPublicKey(bytesOf(value), true);
}

/** What one member keeps of its committee's key. It is plain JSON, and `secretShare` makes it a secret. */
export const KeyShare = z
  .strictObject({
    version: z.literal(1),
    /** Whose share this is. */
    member: schema.address,
    /** In the committee's order, which also numbers the shares. */
    members: z.array(schema.address).min(1),
    threshold: schema.positive,
    secretShare: schema.hash,
    /** Each member's, in order. */
    publicShares: z.array(point),
    groupKey: point,
    transcript: schema.hash,
  })
  .refine(
    (share) => share.publicShares.length === share.members.length,
    "expected a public share for each member",
  )
  .refine(
    (share) => isThreshold(share.threshold, share.members.length),
    "expected a threshold over half the members",
  )
  .refine(
    (share) => publicShareOf(share.secretShare) === share.publicShares[share.members.indexOf(share.member)],
    "expected the secret share to match its member's public share",
  );
export type KeyShare = z.output<typeof KeyShare>;

/** Over half, so that any two groups that can sign have a member in common. */
export function isThreshold(threshold: number, size: number): boolean {
  return Number.isInteger(threshold) && threshold > size / 2 && threshold <= size;
}

function publicShareOf(secretShare: Hex): Hex | undefined {
  if (!/^0x[0-9a-f]{64}$/.test(secretShare)) return undefined;
  const secret = bytesOf(secretShare);
  return secp256k1.utils.isValidSecretKey(secret) ? bytesToHex(secp256k1.getPublicKey(secret)) : undefined;
}

/** The committee's key as the contract stores it. */
export function groupKeyOf({ groupKey }: Pick<KeyShare, "groupKey">): GroupKey {
  return { x: hexToBigInt(slice(groupKey, 1)), yParity: groupKey.startsWith("0x03") ? 1 : 0 };
}

/** A member's FROST identifier: its place in the committee, from 1. */
export function identifierOf(members: readonly Address[], member: Address): string {
  return frost.Identifier.fromNumber(members.indexOf(member) + 1);
}

export function toFrostSecret({ members, member, secretShare }: KeyShare): FrostSecret {
  return { identifier: identifierOf(members, member), signingShare: bytesOf(secretShare) };
}

export function toFrostPublic({ members, threshold, publicShares, groupKey }: KeyShare): FrostPublic {
  return {
    signers: { min: threshold, max: members.length },
    // Signing reads only the first of the polynomial's commitments, which is the group key.
    commitments: [bytesOf(groupKey)],
    verifyingShares: Object.fromEntries(
      publicShares.map((share, index) => [frost.Identifier.fromNumber(index + 1), bytesOf(share)]),
    ),
  };
}
