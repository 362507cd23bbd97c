import { type Commit, certificateDigest, type Verdict } from "@quorate/protocol";
import { getHistoryHead, mintTransaction, resolveAgent } from "@quorate/sdk";
import { commitTransaction } from "@quorate/sdk/internal";
import type { TransactionReceipt } from "viem";
import type { BenchChain } from "./chain.ts";
import type { BenchCommittee } from "./committee.ts";
import { accountOf, hashOf } from "./seeded.ts";

/** Fixed, and as many bytes long as a time of today. */
export const DEADLINE = 4_000_000_001;

const executor = accountOf("executor").address;

export function mint(
  chain: BenchChain,
  { committeeId }: BenchCommittee,
  label: string,
): Promise<TransactionReceipt> {
  const agent = { owner: chain.sender, label, definitionHash: hashOf(label), committeeId };
  return chain.send(mintTransaction(chain.connection, { ...agent, role: "expert" }));
}

/** Certifies new interactions and lands them, executing the verdict if there is one. */
export async function commit(
  chain: BenchChain,
  committee: BenchCommittee,
  { label, entries, verdict }: { label: string; entries: number; verdict?: Verdict },
): Promise<TransactionReceipt> {
  const { connection } = chain;
  const { agentId, epoch } = await resolveAgent(connection, label);
  const parent = await getHistoryHead(connection, agentId);
  const batch: Commit = {
    agentId,
    validUntil: DEADLINE,
    entries: Array.from({ length: entries }, (_, index) => ({
      record: hashOf(`record ${parent.length + index}`),
      executor,
    })),
    verdicts: verdict ? [verdict] : [],
    settlements: [],
    publication: "0x",
  };
  const unsigned = { epoch, parent, commit: batch };
  const signature = committee.sign(certificateDigest(connection.deployment, unsigned));
  const execute = verdict !== undefined;
  return chain.send(commitTransaction(connection, { version: 1, ...unsigned, signature }, { execute }));
}
