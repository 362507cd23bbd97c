import { backoffMs, mayRetry, parse, type QuorateError, schema, sleep } from "@quorate/protocol";
import { z } from "zod";
import { type Blocks, createBlockWatcher, never } from "../blocks.ts";
import { checkDeployment } from "../chain/client.ts";
import { toRpcError } from "../chain/failures.ts";
import type { Connection } from "../connection.ts";
import { readCursor } from "./cursor.ts";
import { createReader, type FeedItem } from "./reader.ts";

const Options = z.object({
  /** Only this agent's events. With none, every event of the deployment. */
  agentId: schema.positive.optional(),
  /** Resumes after the item that carried it. */
  cursor: z.string().optional(),
  /** Where to begin when there is no cursor. It is the deployment's first block if left out. */
  fromBlock: schema.count.optional(),
  /** How deep a block must be, counting itself, before its events are given. */
  confirmations: schema.positive.default(1),
  /** With `false` the feed ends at the block that had landed when it began, and gives up on lasting trouble. */
  follow: z.boolean().default(true),
  /** How often it looks for a new block. */
  pollMs: schema.positive.default(1_000),
});

/** The options of {@link followEvents}. */
export type FeedOptions = z.input<typeof Options> & {
  /** Ends the feed, with no error. */
  signal?: AbortSignal | undefined;
  /** Told each time that the RPC's trouble makes the feed wait and try again. */
  onWait?: ((reason: QuorateError) => void) | undefined;
};

/** How many failures in a row end a feed that does not follow. */
const MAX_FAILURES = 6;
const LONGEST_PAUSE_MS = 15_000;

/**
 * The deployment's events, in the chain's order and once each. It waits out an RPC that is down, lagging or
 * syncing, says what to undo after a reorg, and throws `wrong_chain` if the chain was reset. With an `agentId` it
 * gives the events whose first indexed argument is that `agentId`.
 *
 * @example
 * let events: QuorateEvent[] = [];
 * let cursor: string | undefined; // Store it with the events, to resume from there.
 *
 * for await (const item of followEvents(connection, { agentId, cursor })) {
 *   if (item.type === "event") events.push(item);
 *   if (item.type === "rollback") events = events.filter((event) => event.blockNumber <= item.blockNumber);
 *   cursor = item.cursor;
 * }
 */
export async function* followEvents(
  connection: Connection,
  options: FeedOptions = {},
): AsyncGenerator<FeedItem, void, undefined> {
  const { deployment } = connection;
  const { signal, onWait } = options;
  const { agentId, cursor, fromBlock = 0, confirmations, follow, pollMs } = parse(Options, options, "feed");
  const start =
    cursor === undefined
      ? { firstBlock: Math.max(fromBlock, deployment.startBlock), trail: [] }
      : readCursor(cursor, { deployment, agentId });
  const read = createReader(connection, agentId, start);
  const blocks = createBlockWatcher(connection, { confirmations, idleMs: pollMs });
  let lastBlock = Number.POSITIVE_INFINITY;
  let failures = 0;
  let isChainChecked = false;
  /** The blocks at which there was nothing left to read. */
  let idleAt: Blocks | undefined;

  async function step(): Promise<FeedItem[]> {
    if (!isChainChecked) await checkDeployment(connection);
    isChainChecked = true;
    const seen = await (idleAt ? blocks.next(idleAt.latest.hash, signal, never) : blocks.refresh());
    if (signal?.aborted) return [];
    const items = await read(seen, Math.min(seen.landed.number, lastBlock));
    if (!follow && lastBlock === Number.POSITIVE_INFINITY) lastBlock = seen.landed.number;
    [failures, idleAt] = [0, items.length === 0 ? seen : undefined];
    return items;
  }

  async function waitOut(error: unknown): Promise<FeedItem[]> {
    const reason = toRpcError(error);
    if (!mayRetry("read", reason.code)) throw reason;
    if (++failures >= MAX_FAILURES && !follow) throw reason;
    // A chain that was reset looks at first like a node that is behind.
    [isChainChecked, idleAt] = [false, undefined];
    onWait?.(reason);
    await sleep(backoffMs(failures, { firstMs: pollMs / 8, maxMs: LONGEST_PAUSE_MS }), signal);
    return [];
  }

  while (!signal?.aborted && (follow || !idleAt)) {
    for (const item of await step().catch(waitOut)) {
      if (signal?.aborted) return;
      yield item;
    }
  }
}
