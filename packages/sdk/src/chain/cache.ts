import { memo, singleFlight, stringify } from "@quorate/protocol";
import { LRUCache } from "lru-cache";
import { isHex } from "viem";
import type { Connection } from "../connection.ts";

type Call = { method: string; params: readonly unknown[] };
type Kept = LRUCache<string, { result: unknown }>;

const inFlight = new WeakMap<Connection["client"], Map<string, Promise<unknown>>>();
const caches = new WeakMap<Connection["client"], Kept>();

/** In characters of JSON. It holds the reads of every open job for far longer than a job lasts. */
const CACHE_SIZE = 16 * 2 ** 20;

/**
 * Has a client keep what it reads at a block's hash, which cannot change, and send concurrent views at one block as
 * one call. So a node's roles share their reads, and a job outlasts the RPC's state of its pin.
 */
export function cacheReads<Given extends Connection>(connection: Given): Given {
  const sizeCalculation = ({ result }: { result: unknown }, key: string): number =>
    key.length + stringify(result ?? null).length;
  caches.set(connection.client, new LRUCache({ maxSize: CACHE_SIZE, sizeCalculation }));
  return connection;
}

export function isCaching({ client }: Connection): boolean {
  return caches.has(client);
}

/** Callers that ask the same of the same blocks at the same time share one answer, whether or not it is kept. */
export async function shared<Result>(
  { client }: Connection,
  { method, params }: Call,
  ask: () => Promise<Result>,
): Promise<Result> {
  const isAtHash = Object(params[1]).blockHash !== undefined;
  const isAtNumber = method === "eth_getLogs" || (method === "eth_call" && isHex(params[1]));
  if (!isAtHash && !isAtNumber) return ask();

  const key = stringify([method, params]);
  const cache = isAtHash ? caches.get(client) : undefined;
  const kept = cache?.get(key);
  if (kept) return kept.result as Result;

  const reads = memo(inFlight, client, () => new Map());
  return singleFlight(reads, key, async () => {
    const result = await ask();
    cache?.set(key, { result });
    return result;
  }) as Promise<Result>;
}
