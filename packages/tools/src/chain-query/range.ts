// Which blocks a query of logs covers. It rests on the chain's own headers, so every node finds the same range.
import { getPin } from "@quorate/sdk";
import type { BlockRange } from "@quorate/sdk/internal";
import type { ToolContext } from "../tool.ts";
import { DEFAULT_HOURS, MAX_HOURS, Mistake, type Query } from "./query.ts";

const HOUR = 3_600;

/** The block time is measured over this many blocks, and the default range is never shorter. */
const SAMPLE_BLOCKS = 1_000;

/** This many are allowed on any chain, however long they took. */
const ALWAYS_BLOCKS = 10_000;

export async function rangeOf(context: ToolContext, query: Query): Promise<BlockRange> {
  const pinned = context.pin.number;
  const { hours, toBlock = pinned } = query;
  if (hours !== undefined && query.fromBlock !== undefined)
    throw new Mistake("invalid_input", "hours and fromBlock both say where to start. Give one.");
  const refuse = (blocks: string): Mistake =>
    new Mistake(
      "invalid_input",
      `${blocks} cannot be searched. Ask for at most ${MAX_HOURS} hours of blocks, ending no later than block ${pinned}.`,
    );
  if (toBlock > pinned) throw refuse(`Block ${toBlock}`);

  const { fromBlock } = query;
  if (fromBlock === undefined) {
    const blocks = await blocksIn(context, hours, toBlock);
    return { fromBlock: Math.max(toBlock - blocks + 1, 0), toBlock };
  }
  const isTooLong =
    toBlock - fromBlock >= ALWAYS_BLOCKS &&
    (await secondsBetween(context, fromBlock, toBlock)) > MAX_HOURS * HOUR;
  if (fromBlock > toBlock || isTooLong) throw refuse(`Blocks ${fromBlock} to ${toBlock}`);
  return { fromBlock, toBlock };
}

async function blocksIn(context: ToolContext, hours: number | undefined, toBlock: number): Promise<number> {
  const least = hours === undefined ? SAMPLE_BLOCKS : 1;
  if (toBlock < least) return least;
  const sample = Math.min(SAMPLE_BLOCKS, toBlock);
  const seconds = Math.max(await secondsBetween(context, toBlock - sample, toBlock), 1);
  return Math.max(Math.ceil(((hours ?? DEFAULT_HOURS) * HOUR * sample) / seconds), least);
}

async function secondsBetween({ connection, pin }: ToolContext, from: number, to: number): Promise<number> {
  const [first, last] = await Promise.all([
    getPin(connection, from),
    to === pin.number ? pin : getPin(connection, to),
  ]);
  return last.timestamp - first.timestamp;
}
