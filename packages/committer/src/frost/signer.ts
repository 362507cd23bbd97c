import type { NonceCommitments, Nonces } from "@noble/curves/abstract/frost.js";
import { secp256k1_FROST as frost } from "@noble/curves/secp256k1.js";
import { QuorateError, randomHash, sameJson, schema } from "@quorate/protocol";
import { bytesToHex, type Hash } from "viem";
import { z } from "zod";
import { bytesOf, identifierOf, type KeyShare, point, toFrostPublic, toFrostSecret } from "./share.ts";

/** A member's first-round message when signing: the public half of a pair of nonces. */
export const NonceCommitment = z.strictObject({ member: schema.address, hiding: point, binding: point });
export type NonceCommitment = z.output<typeof NonceCommitment>;

/** A member's part of a signature. In a committee of one it is the whole signature. */
export const SignatureShare = z.strictObject({ member: schema.address, share: schema.hex });
export type SignatureShare = z.output<typeof SignatureShare>;

export type ShareSigner = {
  /** Draws nonces that can sign `digest` and nothing else. `session` lets its holder spend them. */
  commit(digest: Hash): { session: Hash; commitment: NonceCommitment };
  /** Ends the session whatever the outcome. Throws `expired` if it has ended, and `refused` for a bad list. */
  sign(session: Hash, commitments: readonly NonceCommitment[]): SignatureShare;
};

type Session = { digest: Hash; nonces: Nonces; commitment: NonceCommitment; until: number };

const MAX_SESSIONS = 4_096;
export const SESSION_MS = 60_000;

/** Nonces used twice leak the share. So they live here alone, are never stored, and sign once. */
export function createShareSigner(share: KeyShare, now = (): number => performance.now()): ShareSigner {
  const { member } = share;
  const secret = toFrostSecret(share);
  const group = toFrostPublic(share);
  const sessions = new Map<Hash, Session>();

  /** A map keeps its order of insertion, so the oldest come first. */
  function makeRoom(): void {
    for (const [id, session] of sessions) {
      if (sessions.size < MAX_SESSIONS && now() < session.until) return;
      sessions.delete(id);
    }
  }

  return {
    commit(digest) {
      makeRoom();
      const { nonces, commitments } = frost.commit(secret);
      const commitment = {
        member,
        hiding: bytesToHex(commitments.hiding),
        binding: bytesToHex(commitments.binding),
      };
      const session = randomHash();
      sessions.set(session, { digest, nonces, commitment: { ...commitment }, until: now() + SESSION_MS });
      return { session, commitment };
    },

    sign(id, commitments) {
      const session = sessions.get(id);
      sessions.delete(id);
      if (!session || now() >= session.until) {
        throw new QuorateError(
          "expired",
          "The signing session was used, or is unknown or too old. Start another.",
        );
      }
      const own = commitments.find((commitment) => commitment.member === member);
      const isOwn = sameJson(own, session.commitment);
      requireSigners(share, commitments);
      if (!isOwn) throw badList(`leaves out or alters the commitment of ${member}`);

      const message = bytesOf(session.digest);
      // FROST needs two signers. One alone makes a plain Schnorr signature in the same ciphersuite.
      const signed =
        share.members.length === 1
          ? frost.sign(message, secret.signingShare)
          : frost.signShare(secret, group, session.nonces, toFrostCommitments(share, commitments), message);
      return { member, share: bytesToHex(signed) };
    },
  };
}

/** Throws `refused` unless `commitments` come from enough distinct members. */
export function requireSigners(
  { members, threshold }: KeyShare,
  commitments: readonly NonceCommitment[],
): void {
  const signers = commitments.map(({ member }) => member);
  const stranger = signers.find((signer) => !members.includes(signer));
  if (stranger) throw badList(`names ${stranger}, who is not a member`);
  if (new Set(signers).size < signers.length) throw badList("names a member twice");
  if (signers.length < threshold) throw badList(`has ${signers.length} of the ${threshold} members needed`);
}

function badList(problem: string): QuorateError {
  return new QuorateError("refused", `The list of commitments ${problem}. Start another signing session.`);
}

export function toFrostCommitments(
  { members }: KeyShare,
  commitments: readonly NonceCommitment[],
): NonceCommitments[] {
  return commitments.map(({ member, hiding, binding }) => ({
    identifier: identifierOf(members, member),
    hiding: bytesOf(hiding),
    binding: bytesOf(binding),
  }));
}
