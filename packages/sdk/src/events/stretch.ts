import { QuorateError } from "@quorate/protocol";
import { formatLog, type Hash, type Hex, numberToHex, zeroHash } from "viem";
import { type BlockRange, getLogs, type MinedLog } from "../chain/logs.ts";
import { readEach, request } from "../chain/rpc.ts";
import type { Connection } from "../connection.ts";
import { decodeEvents, type EventFilter, type QuorateEvent } from "./event.ts";

export type Header = { number: number; hash: Hash; parentHash: Hash; bloom: Hex };

/** The events of some blocks in a row. */
export type Stretch = {
  /** Missing if the chain has dropped that block. */
  first: Header | undefined;
  last: Header;
  events: QuorateEvent[];
  /** Each block's filter of its logs, if the blocks are recent. */
  blooms?: Hex[];
};

/** How many blocks at the head are read one by one. */
const RECENT = 32;

/** The most older blocks that are read, and held in memory, at a time. */
const LONGEST = 10_000;

/** When it restarts, the chain of `quorate dev` drops the empty blocks that are older than this. */
const LOCAL_CHAIN = { id: 31_337, emptyBlocksKept: 256 };

export function chainMoved(): QuorateError {
  return new QuorateError("unavailable", "The RPC's chain changed while it was being read. Try again.");
}

async function getBlock(connection: Connection, number: number): Promise<Header> {
  const block = await request(connection, "eth_getBlockByNumber", [numberToHex(number), false]);
  if (!block?.hash) {
    throw new QuorateError("unavailable", `The RPC lacks block ${number}. Let it catch up, or use another.`);
  }
  return { number, hash: block.hash, parentHash: block.parentHash, bloom: block.logsBloom ?? "0x" };
}

export async function getHeader(connection: Connection, number: number): Promise<Header> {
  const header = await getBlock(connection, number);
  if (header.parentHash !== zeroHash || number === 0) return header;
  // Hardhat's node names no parent for the blocks that it mines in bulk.
  return { ...header, parentHash: (await getBlock(connection, number - 1)).hash };
}

/** A header, or `undefined` for a block that the local chain has dropped. It had no events, and is past any reorg. */
export async function getHeaderIfKept(
  connection: Connection,
  number: number,
  head: number,
): Promise<Header | undefined> {
  const mayBeDropped =
    connection.deployment.chainId === LOCAL_CHAIN.id && number < head - LOCAL_CHAIN.emptyBlocksKept;
  if (mayBeDropped && !(await request(connection, "eth_getBlockByNumber", [numberToHex(number), false])))
    return undefined;
  return getHeader(connection, number);
}

/** Reads as much of `range`, from its start, as is best read at once. `head` is the chain's latest block. */
export function getStretch(
  connection: Connection,
  filter: EventFilter,
  { fromBlock, toBlock, head }: BlockRange & { head: number },
): Promise<Stretch> {
  if (fromBlock > head - RECENT) return readRecent(connection, filter, { fromBlock, toBlock });
  return readOld(connection, filter, { fromBlock, toBlock: Math.min(toBlock, head - RECENT), head });
}

async function readOld(
  connection: Connection,
  filter: EventFilter,
  { fromBlock, toBlock, head }: BlockRange & { head: number },
): Promise<Stretch> {
  const last =
    (await getHeaderIfKept(connection, Math.min(toBlock, fromBlock + LONGEST - 1), head)) ??
    (await getHeader(connection, toBlock));
  const first = await getHeaderIfKept(connection, fromBlock, head);
  const logs = await getLogs(connection, { ...filter, fromBlock, toBlock: last.number });
  if ((await getHeader(connection, last.number)).hash !== last.hash) throw chainMoved();
  return { first, last, events: decodeEvents(connection, logs) };
}

/**
 * Asked for a range, a node that lags gives what it has, and one on a fork gives that fork's logs. Asked for
 * a block by its hash, either has to fail.
 */
async function readRecent(connection: Connection, filter: EventFilter, range: BlockRange): Promise<Stretch> {
  const numbers = Array.from({ length: range.toBlock - range.fromBlock + 1 }, (_, i) => range.fromBlock + i);
  const headers = await readEach(numbers, (number) => getHeader(connection, number));
  const [first, last] = [headers[0], headers.at(-1)];
  const isLinked = headers.every(({ parentHash }, i) => i === 0 || parentHash === headers[i - 1]?.hash);
  if (!first || !last || !isLinked) throw chainMoved();

  const logs = await readEach(headers, async ({ hash: blockHash }) => {
    const found = (await request(connection, "eth_getLogs", [{ ...filter, blockHash }])) ?? [];
    if (found.some((log) => log.removed || log.blockHash !== blockHash)) throw chainMoved();
    const byIndex = new Map(found.map((log) => [log.logIndex, formatLog(log) as MinedLog]));
    return [...byIndex.values()].sort((a, b) => a.logIndex - b.logIndex);
  });
  const blooms = headers.map(({ bloom }) => bloom);
  return { first, last, events: decodeEvents(connection, logs.flat()), blooms };
}
