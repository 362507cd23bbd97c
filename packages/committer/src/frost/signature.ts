import { secp256k1_FROST as frost, secp256k1 } from "@noble/curves/secp256k1.js";
import type { GroupKey, GroupSignature } from "@quorate/protocol";
import { type Address, bytesToBigInt, concatBytes, type Hash, hexToBytes, numberToBytes } from "viem";
import { identifierOf, isPoint, type KeyShare, toFrostPublic } from "./share.ts";
import { type NonceCommitment, requireSigners, type SignatureShare, toFrostCommitments } from "./signer.ts";

const { Point } = secp256k1;
const POINT_BYTES = 33;

/** One attempt at a signature: the list that every signer was given, and what they answered. */
export type SigningRound = {
  digest: Hash;
  commitments: readonly NonceCommitment[];
  shares: readonly SignatureShare[];
};

/**
 * Joins shares into a signature that has been verified, or names the signers whose shares are wrong or
 * missing: leave them out and start again. The caller must know that each share came from its `member`.
 */
export function aggregate(
  share: KeyShare,
  round: SigningRound,
): { signature: GroupSignature } | { cheaters: Address[] } {
  requireSigners(share, round.commitments);
  const message = hexToBytes(round.digest);
  const signers = round.commitments.map(({ member }) => member);
  const shareOf = (signer: Address): Uint8Array =>
    hexToBytes(round.shares.find(({ member }) => member === signer)?.share ?? "0x");

  if (share.members.length === 1) {
    const whole = shareOf(share.member);
    const isValid =
      whole.length === POINT_BYTES + 32 && frost.verify(whole, message, hexToBytes(share.groupKey));
    return isValid ? { signature: decode(whole) } : { cheaters: signers };
  }

  const idOf = (signer: Address): string => identifierOf(share.members, signer);
  const commitments = toFrostCommitments(share, round.commitments);
  const shares = Object.fromEntries(signers.map((signer) => [idOf(signer), shareOf(signer)]));
  try {
    return { signature: decode(frost.aggregate(toFrostPublic(share), commitments, message, shares)) };
  } catch (error) {
    const { cheaters: ids = [] } = error as { cheaters?: string[] };
    const cheaters = round.commitments
      .filter(
        ({ member, hiding, binding }) => ids.includes(idOf(member)) || !isPoint(hiding) || !isPoint(binding),
      )
      .map(({ member }) => member);
    if (cheaters.length === 0) throw error;
    return { cheaters };
  }
}

/** Whether `key` signed `digest`, as the Committees contract would judge it. */
export function verifyGroupSignature(key: GroupKey, digest: Hash, { rx, ry, z }: GroupSignature): boolean {
  try {
    const nonce = Point.fromAffine({ x: rx, y: ry }).toBytes();
    const publicKey = concatBytes([Uint8Array.of(2 + key.yParity), numberToBytes(key.x, { size: 32 })]);
    return frost.verify(concatBytes([nonce, numberToBytes(z, { size: 32 })]), hexToBytes(digest), publicKey);
  } catch {
    // A point off the curve, or a number out of range.
    return false;
  }
}

function decode(signature: Uint8Array): GroupSignature {
  const { x, y } = Point.fromBytes(signature.subarray(0, POINT_BYTES)).toAffine();
  return { rx: x, ry: y, z: bytesToBigInt(signature.subarray(POINT_BYTES)) };
}
