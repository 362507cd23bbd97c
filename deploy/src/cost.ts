import { describeError, QuorateError } from "@quorate/protocol";
import {
  type Address,
  concat,
  formatEther,
  type Hex,
  numberToHex,
  type PublicClient,
  size,
  slice,
} from "viem";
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

/** What a transaction leaves on chain: a contract's code, if any, and some new storage slots. */
export type Work = { description: string; code?: Hex; slots: number };

/** Above what ENS takes for a subname, in a registry of either version or in the name wrapper. */
export const ENS_CHANGE_SLOTS = 8;

/** What a contract's creation writes: the factory's count, and the registry's names and registrars. */
export function slotsToCreate(name: string, { registrars }: Plan): number {
  return name === "AgentRegistry" ? 5 + registrars.length : 1;
}

/** Creation code that runs Cancun's `TSTORE` and `MCOPY`, as the contracts do, and stores nothing. */
const STORES_NOTHING = "0x5f5f5d5f5f5f5e";

/** `SSTORE(0, 1)`. */
const STORES_A_SLOT = "0x60015f55";

/** Creation code that stores `code`, which it copies from after its own ten bytes. */
function storing(code: Hex): Hex {
  return concat(["0x61", numberToHex(size(code), { size: 2 }), "0x80600a5f395ff3", code]);
}

/**
 * Constructors read the contracts before them, so no RPC can estimate a creation until its turn. Nearly all of
 * its gas is for new state, whose price EIP-8037 and rollups change. So the chain is asked what it charges for
 * a creation, a slot and a byte of code.
 */
async function estimate(client: PublicClient, from: Address, work: Work[]): Promise<Cost["transactions"]> {
  if (work.length === 0) return [];
  const ask = async (data: Hex, refusal: RegExp, meaning: string): Promise<bigint> =>
    BigInt(
      await client.request({ method: "eth_estimateGas", params: [{ from, data }] }).catch((error) => {
        const reason = describeError(error);
        if (!refusal.test(reason)) throw error;
        throw new QuorateError(
          "refused",
          `${meaning} (${reason}). Nothing was sent. Use another chain or RPC.`,
        );
      }),
    );
  const lacksCancun = [/opcode|not ?activated/i, "This chain lacks the Cancun upgrade"] as const;
  const creation = await ask(STORES_NOTHING, ...lacksCancun);
  const slot = (await ask(concat([STORES_NOTHING, STORES_A_SLOT]), ...lacksCancun)) - creation;

  // A constructor is under a tenth of the largest contracts, so a chain that refuses the sample would refuse them.
  const [largest = STORES_NOTHING] = work.flatMap(({ code }) => code ?? []).sort((a, b) => size(b) - size(a));
  const sample = slice(largest, 0, Math.floor(size(largest) * 0.9));
  const tooLarge = "This chain or RPC allows too little gas in one transaction to create the contracts";
  const stored = (await ask(storing(sample), /gas/i, tooLarge)) - creation;

  return work.map(({ description, code = "0x", slots }) => ({
    description,
    gas: creation + slot * BigInt(slots) + (stored * BigInt(size(code))) / BigInt(size(sample)),
  }));
}

export async function price(client: PublicClient, { deployer }: Plan, work: Work[]): Promise<Cost> {
  const [transactions, gasPrice, balance] = await Promise.all([
    estimate(client, deployer, work),
    client.getGasPrice(),
    client.getBalance({ address: deployer }),
  ]);
  const gas = transactions.reduce((sum, it) => sum + it.gas, 0n);
  return { transactions, gas, gasPrice, wei: gas * gasPrice, balance };
}

export function requireFunds({ deployer }: Plan, { wei, balance }: Cost, coin: string): void {
  if (balance >= wei) return;
  throw new QuorateError(
    "insufficient_funds",
    `${deployer} has ${formatEther(balance)} ${coin}, and needs about ${formatEther(wei)}. Send it more, and deploy again.`,
  );
}
