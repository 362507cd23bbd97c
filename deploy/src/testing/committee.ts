import { secp256k1, secp256k1_FROST } from "@noble/curves/secp256k1.js";
import { agentRegistryAbi, committeesAbi, interactionLedgerAbi } from "@quorate/contracts";
import {
  type Certificate,
  type Commit,
  certificateDigest,
  committeeTypedData,
  type Entry,
  type GroupSignature,
  randomHash,
  type Verdict,
} from "@quorate/protocol";
import { bytesToBigInt, encodeFunctionData, type Hash, hexToBytes, type LocalAccount } from "viem";
import type { TestChain } from "./chain.ts";

export type TestCommittee = { committeeId: number; member: LocalAccount; sign(digest: Hash): GroupSignature };

/** Registers a committee of one, whose key the test holds. */
export async function registerTestCommittee(chain: TestChain): Promise<TestCommittee> {
  const { client, deployment } = chain.connection;
  const member = await chain.newAccount();
  const { secretKey, publicKey } = secp256k1.keygen();
  const { x, y } = secp256k1.Point.fromBytes(publicKey).toAffine();
  const key = { x, yParity: Number(y & 1n) };
  const transcript = randomHash();
  const members = [member.address];
  const signature = await member.signTypedData(
    committeeTypedData(deployment, { members, threshold: 1, key, transcript }),
  );

  const contract = { address: deployment.contracts.Committees, abi: committeesAbi };
  const args = [[{ account: member.address, endpoint: "" }], 1, key, transcript, [signature]] as const;
  await chain.send(member, {
    to: contract.address,
    data: encodeFunctionData({ ...contract, functionName: "register", args }),
  });
  return {
    committeeId: await client.readContract({
      ...contract,
      functionName: "idOf",
      args: [members, 1, key, transcript],
    }),
    member,
    sign(digest) {
      const bytes = secp256k1_FROST.sign(hexToBytes(digest), secretKey);
      const commitment = secp256k1.Point.fromBytes(bytes.subarray(0, 33)).toAffine();
      return { rx: commitment.x, ry: commitment.y, z: bytesToBigInt(bytes.subarray(33)) };
    },
  };
}

/** Certifies an extension of the agent's current head: one random entry, valid for an hour, unless told otherwise. */
export async function certify(
  chain: TestChain,
  committee: TestCommittee,
  agentId: number,
  content: { entries?: Entry[]; verdict?: Verdict; validUntil?: number } = {},
): Promise<Certificate> {
  const { client, deployment } = chain.connection;
  const { AgentRegistry, InteractionLedger } = deployment.contracts;
  const args = [BigInt(agentId)] as const;
  const [{ epoch }, [length, head], { timestamp }] = await Promise.all([
    client.readContract({ address: AgentRegistry, abi: agentRegistryAbi, functionName: "standingOf", args }),
    client.readContract({
      address: InteractionLedger,
      abi: interactionLedgerAbi,
      functionName: "historyOf",
      args,
    }),
    client.getBlock(),
  ]);
  const commit: Commit = {
    agentId,
    validUntil: content.validUntil ?? Number(timestamp) + 3_600,
    entries: content.entries ?? [{ record: randomHash(), executor: committee.member.address }],
    verdicts: content.verdict ? [content.verdict] : [],
    settlements: [],
    publication: "0x",
  };
  const unsigned = { epoch, parent: { length: Number(length), head }, commit };
  return { version: 1, ...unsigned, signature: committee.sign(certificateDigest(deployment, unsigned)) };
}
