import { type Hash, type Hex, numberToHex } from "viem";
import type { JournalEntry } from "./journal.ts";
import type { Rpc } from "./rpc.ts";
import { loadSnapshot } from "./snapshot.ts";

type Block = { number: Hex; hash: Hash; timestamp: Hex; transactions: Hash[] };

function getBlock(rpc: Rpc, block: Hex | "latest"): Promise<Block> {
  return rpc.call("eth_getBlockByNumber", block, false);
}

/** All that it takes to mine a block again with the same hash. */
export async function describeBlock(rpc: Rpc, number: number): Promise<JournalEntry> {
  const { hash, timestamp, transactions } = await getBlock(rpc, numberToHex(number));
  const raw = await Promise.all(transactions.map((it) => rpc.call<Hex>("eth_getRawTransactionByHash", it)));
  return { kind: "block", hash, timestamp: Number(timestamp), transactions: raw };
}

/**
 * Brings a new anvil to where the journal ends. A snapshot has no past states, so this starts from the
 * older one and mines the rest again, which leaves recent pins readable.
 */
export async function replay(rpc: Rpc, entries: readonly JournalEntry[]): Promise<void> {
  const [, base] = entries;
  if (base?.kind === "snapshot") await loadSnapshot(rpc, base);
  for (const entry of entries) {
    if (entry.kind === "edit") await rpc.call(entry.method, ...entry.params);
    if (entry.kind !== "block") continue;
    for (const raw of entry.transactions) await rpc.call("eth_sendRawTransaction", raw);
    // anvil's clock starts at the present even after a snapshot, and it mines at no time before its clock.
    await rpc.call("evm_setTime", entry.timestamp);
    await rpc.call("evm_mine", { timestamp: entry.timestamp });
    const { hash, number } = await getBlock(rpc, "latest");
    if (hash !== entry.hash) throw new Error(`block ${Number(number)} has a different hash when replayed`);
  }
  // Mining at old times has set anvil's clock back.
  const { timestamp } = await getBlock(rpc, "latest");
  await rpc.call("evm_setTime", Math.max(Number(timestamp), Math.floor(Date.now() / 1_000)));
}
