// Read-your-writes. A load-balanced RPC may answer from a backend that has yet to get the block which holds the
// caller's own transaction, so for a while "latest" means that block or a later one.
import { backoffMs, sleep } from "@quorate/protocol";
import type { Hex } from "viem";
import type { Connection } from "../connection.ts";
import { sendForHead } from "./retry.ts";

/** No backend that is still in service lags for longer. */
const FLOOR_MS = 60_000;

/** A block that no backend has shown by then was lost to a reorg. */
const WAIT_MS = 15_000;

const floors = new WeakMap<Connection["client"], { number: number; until: number }>();
const listeners = new WeakMap<Connection["client"], (number: number) => void>();

/** From now on, no read of the latest block through this client is answered from before `number`. */
export function noteBlock(connection: Connection, number: number, seenAt = Date.now()): void {
  if (number < (floorOf(connection) ?? 0)) return;
  floors.set(connection.client, { number, until: seenAt + FLOOR_MS });
  listeners.get(connection.client)?.(number);
}

/** Tells `listener` of each block that is noted. A client has one listener. */
export function onBlockNoted({ client }: Connection, listener: (number: number) => void): void {
  listeners.set(client, listener);
}

/** The highest block that was noted lately. */
export function floorOf({ client }: Connection): number | undefined {
  const floor = floors.get(client);
  return floor && Date.now() < floor.until ? floor.number : undefined;
}

/** The number to read at in place of "latest", once the RPC has reached the floor. With no floor there is none. */
export async function headAboveFloor(connection: Connection): Promise<Hex | undefined> {
  const floor = floorOf(connection);
  if (floor === undefined) return undefined;
  const end = Date.now() + WAIT_MS;
  for (let retries = 0; Date.now() < end; retries++) {
    const head = (await sendForHead(connection, "eth_blockNumber")) as Hex;
    if (Number(head) >= floor) return head;
    await sleep(backoffMs(retries, { firstMs: 20 }));
  }
  floors.delete(connection.client);
  return undefined;
}
