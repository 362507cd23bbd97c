// Views at one block travel as one `eth_call`. Only the deployment's own contracts are read so: a stranger's could
// tell Reader.sol from a direct call, and two honest nodes would then differ.
import { readerAbi, readerCode } from "@quorate/contracts";
import { type Address, decodeFunctionResult, encodeFunctionData, type Hash, type Hex } from "viem";
import type { Connection } from "../connection.ts";
import { isCaching, shared } from "./cache.ts";
import { errorKindOf, isBehind } from "./failures.ts";
import { send } from "./retry.ts";

type Outcome = { reverted: boolean; data: Hex };
type View = {
  target: Address;
  data: Hex;
  alone(): Promise<Outcome>;
  settle(outcome: Promise<Outcome>): void;
};
type Batch = { views: View[]; dueAt: number; timer?: ReturnType<typeof setTimeout> };

export const READER: Address = "0x0000000000000000000000000051756f72617467";

/** About 10,000,000 gas of plain views, which every RPC allows. */
export const MAX_BATCH = 500;

const batches = new WeakMap<Connection["client"], Map<Hash, Batch>>();

/** What a view returns or reverts with. `alone` makes it as a call of its own. */
export function batched(
  connection: Connection,
  { to: target, data }: { to: Address; data: Hex },
  { blockHash, batchMs = 0 }: { blockHash?: Hash; batchMs?: number } = {},
  alone: () => Promise<Outcome>,
): Promise<Outcome> {
  if (!blockHash || !isCaching(connection)) return alone();
  const join = (): Promise<Outcome> =>
    new Promise((settle) => enqueue(connection, { blockHash, batchMs }, { target, data, alone, settle }));
  return shared(connection, { method: "view", params: [[target, data], { blockHash }] }, join);
}

function enqueue(connection: Connection, at: { blockHash: Hash; batchMs: number }, view: View): void {
  const { blockHash, batchMs } = at;
  const open = batches.get(connection.client) ?? new Map<Hash, Batch>();
  batches.set(connection.client, open);
  const batch = open.get(blockHash) ?? { views: [], dueAt: Number.POSITIVE_INFINITY };
  open.set(blockHash, batch);
  if (batch.views.push(view) === MAX_BATCH) open.delete(blockHash);

  const dueAt = performance.now() + batchMs;
  if (dueAt >= batch.dueAt) return;
  batch.dueAt = dueAt;
  clearTimeout(batch.timer);
  batch.timer = setTimeout(() => {
    if (open.get(blockHash) === batch) open.delete(blockHash);
    const outcomes = readTogether(connection, blockHash, batch.views);
    for (const [index, { alone, settle }] of batch.views.entries()) {
      settle(outcomes.then((all) => all[index] ?? alone()));
    }
  }, batchMs);
}

/** A view with no outcome here is to be made alone: the RPC takes no state overrides, or the gas ran out. */
async function readTogether(
  connection: Connection,
  blockHash: Hash,
  views: readonly View[],
): Promise<(Outcome | undefined)[]> {
  if (views.length === 1) return [];
  const contract = { abi: readerAbi, functionName: "read" } as const;
  const call = { to: READER, data: encodeFunctionData({ ...contract, args: [views] }) };
  const overrides = { [READER]: { code: readerCode } };
  const output = await send(connection, "eth_call", [call, { blockHash }, overrides]).catch((error) => {
    if (errorKindOf(error) !== "refused" || isBehind(error)) throw error;
    return "0x";
  });
  if (output === "0x") return [];
  return decodeFunctionResult({ ...contract, data: output as Hex }).map(({ success, data }) =>
    success || data !== "0x" ? { reverted: !success, data } : undefined,
  );
}
