import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Hex } from "viem";
import type { Rpc } from "./rpc.ts";

/** Contracts can read the hashes of this many blocks. */
export const EMPTY_BLOCKS_KEPT = 256;

type Dump = {
  best_block_number: number;
  blocks: { header: { number: Hex }; transactions: unknown[] }[];
  transactions: { info: { traces: unknown[] } }[];
};

/**
 * The chain's state, transactions and receipts. Call traces and old empty blocks are left out, so that it
 * grows with use and not with time. `weight` is the size of what had to be read to make it.
 */
export async function takeSnapshot(rpc: Rpc): Promise<{ gzip: string; weight: number }> {
  const packed = await rpc.call<Hex>("anvil_dumpState");
  const json = await promisify(gunzip)(Buffer.from(packed.slice(2), "hex"));
  const dump: Dump = JSON.parse(json.toString());
  dump.blocks = dump.blocks.filter(({ header, transactions }) => {
    const number = Number(header.number);
    return transactions.length > 0 || number === 0 || number >= dump.best_block_number - EMPTY_BLOCKS_KEPT;
  });
  for (const { info } of dump.transactions) info.traces = [];
  return { gzip: (await promisify(gzip)(JSON.stringify(dump))).toString("base64"), weight: json.length };
}

export async function loadSnapshot(rpc: Rpc, snapshot: { gzip: string }): Promise<void> {
  await rpc.call("anvil_loadState", `0x${Buffer.from(snapshot.gzip, "base64").toString("hex")}`);
}
