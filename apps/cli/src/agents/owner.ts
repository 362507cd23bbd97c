import { withLock } from "@quorate/home/lock";
import type { Home } from "@quorate/home/open";
import { parseAmount } from "@quorate/home/parse/amount";
import { failedBefore, isQuorateError, type Known, QuorateError } from "@quorate/protocol";
import { sendTransaction, type Transaction } from "@quorate/sdk";
import { type DryRun, dryRun } from "@quorate/sdk/internal";
import type { Address, Hash, Log } from "viem";
import { waitToLand } from "./landed.ts";

export type Sent = { description: string; txHash: Hash; gasUsed: bigint; logs: Log[] };

/** A transaction for another wallet to sign. */
export type Unsigned = Transaction & DryRun & { from: Address; chainId: number };

/** What came of a command's transactions: those that it sent, and those left for another wallet. */
export type Outcome = { sent: Sent[]; unsigned: Unsigned[] };

type Submission = {
  from: Address;
  transactions: readonly Transaction[];
  unsigned: boolean;
  /** Told what may have been sent, for a command that would act twice if it were repeated. Errors then have an outcome. */
  note?: ((known: Known) => void) | undefined;
};

/** Sends `transactions` in order with the home's key for `from`, or only tries and lists them if `unsigned`. */
export async function submit(
  home: Home,
  { from, transactions, unsigned, note }: Submission,
): Promise<Outcome> {
  const { chainId } = home.config.deployment;
  if (unsigned || transactions.length === 0) {
    const tried = await dryRun(home.connection, from, transactions);
    return {
      sent: [],
      unsigned: transactions.map((it, index) => ({ chainId, from, ...it, ...tried[index] })),
    };
  }
  const account = home.signer(from);
  if (account.address !== from) {
    throw new QuorateError(
      "forbidden",
      `Only ${from} may ${transactions[0]?.description}, and the key in use is ${account.address}. Pick its key with --as, or print the transactions with --unsigned.`,
    );
  }
  const feeCeiling = readFeeCeiling();
  const sent: Sent[] = [];
  let lastBlock = 0;
  // Commands on one home take turns with a key, so that they do not race for its nonce.
  await withLock(home.folder, `key-${from}`, async () => {
    for (const transaction of transactions) {
      note?.({
        words: `The transaction to ${transaction.description} may have been sent, so it may still land. Before you repeat it, look up the transactions of ${from}.`,
        outcome: "may-still",
      });
      const receipt = await sendTransaction(home.connection, account, transaction, { feeCeiling }).catch(
        (error) => (note ? failedBefore(after(sent, error)) : Promise.reject(after(sent, error))),
      );
      const { transactionHash, gasUsed, logs } = receipt;
      sent.push({ description: transaction.description, txHash: transactionHash, gasUsed, logs });
      lastBlock = Number(receipt.blockNumber);
    }
  });
  note?.({
    words: `Transaction ${sent.at(-1)?.txHash} is on chain, so do not repeat it.`,
    outcome: "happened",
  });
  await waitToLand(home, lastBlock);
  await home.settle();
  return { sent, unsigned: [] };
}

function readFeeCeiling(): bigint | undefined {
  const typed = process.env.QUORATE_FEE_CEILING_GWEI;
  return typed ? parseAmount(typed, { symbol: "gwei in QUORATE_FEE_CEILING_GWEI", decimals: 9 }) : undefined;
}

/** A failure that follows a command's earlier transactions says that they stand. */
function after(sent: readonly Sent[], error: unknown): unknown {
  if (sent.length === 0 || !isQuorateError(error)) return error;
  const landed = sent.map(({ description }) => description).join("; ");
  return new QuorateError(error.code, `${error.message} These had landed already: ${landed}.`, {
    cause: error,
    outcome: error.outcome,
  });
}
