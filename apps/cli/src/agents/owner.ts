import { QuorateError } from "@quorate/protocol";
import { sendTransaction, type Transaction } from "@quorate/sdk";
import type { Address, Hash } from "viem";
import { withLock } from "../home/lock.ts";
import type { Home } from "../home/open.ts";
import { waitToLand } from "./landed.ts";

export type Sent = { description: string; txHash: Hash; gasUsed: bigint };

/** A transaction for another wallet to sign. */
export type Unsigned = Transaction & { from: Address; chainId: number };

/** What came of a command's transactions: those that it sent, and those left for another wallet. */
export type Outcome = { sent: Sent[]; unsigned: Unsigned[] };

/** Sends `transactions` in order with the home's key for `from`, or only lists them if `unsigned`. */
export async function submit(
  home: Home,
  {
    from,
    transactions,
    unsigned,
  }: { from: Address; transactions: readonly Transaction[]; unsigned: boolean },
): Promise<Outcome> {
  const { chainId } = home.config.deployment;
  if (unsigned || transactions.length === 0) {
    return { sent: [], unsigned: transactions.map((it) => ({ chainId, from, ...it })) };
  }
  const account = home.signer(from);
  if (account.address !== from) {
    throw new QuorateError(
      "forbidden",
      `Only ${from} may do this, and the key in use is ${account.address}. Pick its key with --as, or print the transactions with --unsigned.`,
    );
  }
  const sent: Sent[] = [];
  let lastBlock = 0;
  // Commands on one home take turns with a key, so that they do not race for its nonce.
  await withLock(home.folder, `key-${from}`, async () => {
    for (const transaction of transactions) {
      const { transactionHash, gasUsed, blockNumber } = await sendTransaction(
        home.connection,
        account,
        transaction,
      );
      sent.push({ description: transaction.description, txHash: transactionHash, gasUsed });
      lastBlock = Number(blockNumber);
    }
  });
  await waitToLand(home, lastBlock);
  await home.settle();
  return { sent, unsigned: [] };
}
