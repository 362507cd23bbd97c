import { secp256k1_FROST as frost, secp256k1 } from "@noble/curves/secp256k1.js";
import { committeesAbi } from "@quorate/contracts";
import { committeeTypedData, type GroupSignature } from "@quorate/protocol";
import { registerCommitteeTransaction } from "@quorate/sdk/internal";
import { bytesToBigInt, type Hash, hexToBytes } from "viem";
import type { BenchChain } from "./chain.ts";
import { accountOf, bytesFrom, hashOf } from "./seeded.ts";

export type Quorum = { threshold: number; members: number };
export type BenchCommittee = { committeeId: number; sign(digest: Hash): GroupSignature };

const POINT_BYTES = 33;

/** Registers a committee whose shares come from a dealer, which the chain cannot tell from a key generation. */
export async function registerCommittee(chain: BenchChain, quorum: Quorum): Promise<BenchCommittee> {
  const { connection } = chain;
  const { threshold, members } = quorum;
  const name = `${threshold} of ${members}`;
  const rng = bytesFrom(name);
  const dealt = frost.trustedDealer({ min: threshold, max: members }, undefined, undefined, rng);
  const { x, y } = pointOf(dealt.public.commitments[0] ?? new Uint8Array());

  const accounts = Array.from({ length: members }, (_, index) => accountOf(`member ${index}`));
  const terms = { threshold, key: { x, yParity: Number(y & 1n) }, transcript: hashOf(name) };
  const addresses = accounts.map(({ address }) => address);
  const typedData = committeeTypedData(connection.deployment, { ...terms, members: addresses });
  await chain.send(
    registerCommitteeTransaction(connection, {
      ...terms,
      members: addresses.map((account) => ({ account, endpoint: "" })),
      signatures: await Promise.all(accounts.map((account) => account.signTypedData(typedData))),
    }),
  );

  return {
    committeeId: await connection.client.readContract({
      address: connection.deployment.contracts.Committees,
      abi: committeesAbi,
      functionName: "idOf",
      args: [addresses, threshold, terms.key, terms.transcript],
    }),
    sign(digest) {
      const message = hexToBytes(digest);
      const signers = Object.values(dealt.secretShares)
        .slice(0, threshold)
        .map((secret) => ({ secret, ...frost.commit(secret, rng) }));
      const commitments = signers.map((signer) => signer.commitments);
      const shares = signers.map(({ secret, nonces }) => [
        secret.identifier,
        frost.signShare(secret, dealt.public, nonces, commitments, message),
      ]);
      const signature = frost.aggregate(dealt.public, commitments, message, Object.fromEntries(shares));
      const nonce = pointOf(signature.subarray(0, POINT_BYTES));
      return { rx: nonce.x, ry: nonce.y, z: bytesToBigInt(signature.subarray(POINT_BYTES)) };
    },
  };
}

function pointOf(compressed: Uint8Array): { x: bigint; y: bigint } {
  return secp256k1.Point.fromBytes(compressed).toAffine();
}
