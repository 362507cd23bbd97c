import { backoffMs, QuorateError, sleep } from "@quorate/protocol";
import { formatTransactionReceipt, type Hash, type PublicClient, type TransactionReceipt } from "viem";

const WAIT_MS = 600_000;

/**
 * Waits for a transaction to succeed. A local chain mines just after it answers, so this looks again within
 * milliseconds, where viem would wait a whole polling interval.
 */
export async function waitForSuccess(client: PublicClient, hash: Hash): Promise<TransactionReceipt> {
  const end = performance.now() + WAIT_MS;
  for (let looks = 0; performance.now() < end; looks++) {
    const receipt = await client.request({ method: "eth_getTransactionReceipt", params: [hash] });
    if (receipt?.status === "0x1") return formatTransactionReceipt(receipt);
    if (receipt)
      throw new QuorateError(
        "reverted",
        `Transaction ${hash} reverted. Look it up in a block explorer for the cause.`,
      );
    await sleep(backoffMs(looks, { firstMs: 2 }));
  }
  throw new QuorateError(
    "timeout",
    `Transaction ${hash} has no receipt yet. Look it up before you try again.`,
  );
}
