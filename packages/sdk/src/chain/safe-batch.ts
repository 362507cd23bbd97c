import { type Address, type Hash, type Hex, keccak256, stringToBytes } from "viem";
import type { Transaction } from "./transactions.ts";

/** A file for Safe's Transaction Builder, once it has been through `JSON.stringify`. */
export type SafeBatch = {
  version: "1.0";
  chainId: string;
  /** Milliseconds since 1970. */
  createdAt: number;
  meta: { name: string; description: string; createdFromSafeAddress: Address; checksum: Hash };
  transactions: { to: Address; value: string; data: Hex }[];
};

/**
 * Transactions for a Safe to import, sign and run as one. It has the checksum without which the Builder warns that
 * the file was modified.
 *
 * @example
 * import { writeFileSync } from "node:fs";
 *
 * const { owner } = await getAgent(connection, agentId);
 * const transactions = [pauseTransaction(connection, agentId)];
 * const batch = toSafeBatch({ chainId: connection.deployment.chainId, safe: owner, transactions });
 * writeFileSync("pause.json", JSON.stringify(batch));
 */
export function toSafeBatch(batch: {
  chainId: number;
  safe: Address;
  transactions: readonly Transaction[];
  /** What the batch does, in words. By default, the transactions' own descriptions. */
  description?: string;
  createdAt?: number;
}): SafeBatch {
  const { chainId, safe, transactions, createdAt = Date.now() } = batch;
  const description = batch.description ?? transactions.map((it) => it.description).join("; ");
  const file = {
    version: "1.0" as const,
    chainId: String(chainId),
    createdAt,
    meta: { name: "Quorate", description, createdFromSafeAddress: safe },
    transactions: transactions.map(({ to, value, data }) => ({ to, value: String(value), data })),
  };
  return { ...file, meta: { ...file.meta, checksum: checksumOf(file) } };
}

/** The Builder leaves the name out, so that a batch can be renamed. */
function checksumOf(file: { meta: object }): Hash {
  return keccak256(stringToBytes(spell({ ...file, meta: { ...file.meta, name: null } })));
}

/** The Builder's form is not JSON: an object is the list of its sorted keys, then each value and a comma. */
function spell(value: unknown): string {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(spell)}]`;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  const values = entries.map(([, item]) => `${spell(item)},`);
  return `{${JSON.stringify(entries.map(([key]) => key))}${values.join("")}}`;
}
