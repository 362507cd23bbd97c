import type { DKG_Round1 } from "@noble/curves/abstract/frost.js";
import { secp256k1_FROST as frost, secp256k1 } from "@noble/curves/secp256k1.js";
import { QuorateError } from "@quorate/protocol";
import { type Address, bytesToHex, type Hex } from "viem";
import type { Broadcast, Ceremony } from "./messages.ts";
import { type Bytes, bytesOf, identifierOf, type KeyShare } from "./share.ts";

export type Keys = Pick<KeyShare, "secretShare" | "publicShares" | "groupKey">;

type Polynomial = Pick<Broadcast, "commitments" | "proofOfKnowledge">;

/** One member's arithmetic in a key generation, with no I/O. Each step names the peer that makes it fail. */
export type Dealing = {
  polynomial: Polynomial;
  /** Checks the peers' polynomials, and gives the secret meant for each. */
  deal(peers: ReadonlyMap<Address, Polynomial>): Map<Address, Bytes>;
  /** Checks the peers' secrets against their polynomials, and joins them. */
  finish(peers: ReadonlyMap<Address, Polynomial>, secrets: ReadonlyMap<Address, Bytes>): Keys;
  forget(): void;
};

export function cheated(member: Address, how: string): QuorateError {
  return new QuorateError("refused", `Member ${member} ${how}. Start again without it.`);
}

export function createDealing({ members, threshold }: Ceremony, self: Address): Dealing {
  const signers = { min: threshold, max: members.length };
  const idOf = (member: Address): string => identifierOf(members, member);
  const own = frost.DKG.round1(idOf(self), signers);

  const toPackage = ([member, polynomial]: [Address, Polynomial]): DKG_Round1 => ({
    identifier: idOf(member),
    commitment: polynomial.commitments.map((commitment) => bytesOf(commitment)),
    proofOfKnowledge: bytesOf(polynomial.proofOfKnowledge),
  });

  /** The library checks proofs only in bulk, so a second round with a stand-in for the others finds the bad one. */
  function isProven(peer: [Address, Polynomial]): boolean {
    const standIns = members.filter((member) => member !== peer[0]).slice(0, Math.max(threshold - 1, 1));
    const size = { min: threshold, max: standIns.length + 1 };
    const [first, ...rest] = standIns.map((member) => frost.DKG.round1(idOf(member), size));
    return succeeds(
      () => first && frost.DKG.round2(first.secret, [toPackage(peer), ...rest.map((it) => it.public)]),
    );
  }

  function matches(peer: [Address, Polynomial], signingShare: Bytes): boolean {
    const group = { signers, commitments: toPackage(peer).commitment, verifyingShares: {} };
    return succeeds(() => frost.validateSecret({ identifier: idOf(self), signingShare }, group));
  }

  return {
    polynomial: {
      commitments: own.public.commitment.map((commitment) => bytesToHex(commitment)),
      proofOfKnowledge: bytesToHex(own.public.proofOfKnowledge),
    },

    deal(peers) {
      try {
        const dealt = frost.DKG.round2(own.secret, [...peers].map(toPackage));
        return new Map([...peers.keys()].map((peer) => [peer, dealt[idOf(peer)]?.signingShare as Bytes]));
      } catch (error) {
        const cheater = [...peers].find((peer) => !isProven(peer));
        throw cheater
          ? cheated(cheater[0], "sent a first round of the wrong size or with a false proof")
          : error;
      }
    },

    finish(peers, secrets) {
      const secretOf = (peer: Address): Bytes => secrets.get(peer) ?? new Uint8Array();
      try {
        const received = [...peers.keys()].map((peer) => ({
          identifier: idOf(peer),
          signingShare: secretOf(peer),
        }));
        const key = frost.DKG.round3(own.secret, [...peers].map(toPackage), received);
        return {
          secretShare: bytesToHex(key.secret.signingShare),
          publicShares: members.map((member) =>
            bytesToHex(key.public.verifyingShares[idOf(member)] as Bytes),
          ),
          groupKey: bytesToHex(key.public.commitments[0] as Bytes),
        };
      } catch (error) {
        const cheater = [...peers].find((peer) => !matches(peer, secretOf(peer[0])));
        throw cheater ? cheated(cheater[0], "sent a share that does not match its first round") : error;
      }
    },

    forget: () => frost.DKG.clean(own.secret),
  };
}

/** A committee of one has nothing to share out: its share is the key. */
export function soleKeys(): Keys {
  const { secretKey, publicKey } = secp256k1.keygen();
  const groupKey: Hex = bytesToHex(publicKey);
  return { secretShare: bytesToHex(secretKey), publicShares: [groupKey], groupKey };
}

function succeeds(check: () => unknown): boolean {
  try {
    check();
    return true;
  } catch {
    return false;
  }
}
