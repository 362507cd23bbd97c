import { QuorateError } from "@quorate/protocol";
import { formatEther, type Hex, type PublicClient, size } from "viem";
import type { Plan } from "./plan.ts";

/** What is left to send, and about what it costs. */
export type Cost = {
  transactions: { description: string; gas: bigint }[];
  gas: bigint;
  gasPrice: bigint;
  wei: bigint;
  /** The deployer's. */
  balance: bigint;
};

/** Above what either ENS's registry or its name wrapper takes for a subname. */
export const ENS_CHANGE_GAS = 160_000n;

/** The transaction, the creation and a few slots. */
const CREATION_GAS = 21_000n + 32_000n + 80_000n;

/** Stored as code, and carried as call data. */
const GAS_PER_BYTE = 200n + 16n;

/**
 * Constructors read the contracts before them, so no RPC can estimate a creation until its turn. Nearly all
 * of its gas is for the code's size.
 */
export function gasToCreate(code: Hex): bigint {
  return CREATION_GAS + GAS_PER_BYTE * BigInt(size(code));
}

export async function price(
  client: PublicClient,
  { deployer }: Plan,
  transactions: Cost["transactions"],
): Promise<Cost> {
  const [gasPrice, balance] = await Promise.all([
    client.getGasPrice(),
    client.getBalance({ address: deployer }),
  ]);
  const gas = transactions.reduce((sum, it) => sum + it.gas, 0n);
  return { transactions, gas, gasPrice, wei: gas * gasPrice, balance };
}

export function requireFunds({ deployer }: Plan, { wei, balance }: Cost): void {
  if (balance >= wei) return;
  throw new QuorateError(
    "insufficient_funds",
    `${deployer} has ${formatEther(balance)} ETH, and needs about ${formatEther(wei)}. Send it more, and deploy again.`,
  );
}
