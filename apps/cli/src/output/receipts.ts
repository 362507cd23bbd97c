import type { Connection } from "@quorate/sdk";
import type { Hash } from "viem";

export function describeTransaction(txHash: Hash, gasUsed: bigint): string {
  return `Transaction ${txHash}, ${gasUsed.toLocaleString("en-US")} gas`;
}

/** A line for each transaction, with the gas from its receipt. */
export function describeReceipts({ client }: Connection, txHashes: readonly Hash[]): Promise<string[]> {
  return Promise.all(
    txHashes.map(async (hash) => {
      // What is being reported has happened, whether or not the RPC still has its receipt.
      const receipt = await client.getTransactionReceipt({ hash }).catch(() => undefined);
      return receipt ? describeTransaction(hash, receipt.gasUsed) : `Transaction ${hash}`;
    }),
  );
}
