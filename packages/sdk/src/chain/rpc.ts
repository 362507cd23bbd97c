import { QuorateError, sleep, stringify } from "@quorate/protocol";
import {
  type Abi,
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  type ContractFunctionReturnType,
  decodeFunctionResult,
  encodeFunctionData,
  type Hash,
  type Hex,
  numberToHex,
  type PublicRpcSchema,
  type RpcTransactionRequest,
} from "viem";
import type { Connection } from "../connection.ts";
import { retryAfterMs, revertDataOf, type Trouble, toRpcError, troubleOf } from "./failures.ts";
import { toRevertError } from "./reverts.ts";

/** The block to read at: the latest unless one is named. A block that the RPC lacks is an error. */
export type At = { blockNumber?: number; blockHash?: Hash };

type Schema = PublicRpcSchema[number] | { Method: "eth_syncing"; ReturnType: object | false };
type Method = Schema["Method"];
type Result<Name extends Method> = Extract<Schema, { Method: Name }>["ReturnType"];

/** How often a read is repeated. A kept-alive connection may have been closed just as it was used. */
const patience: Record<Trouble, number> = {
  quota: 5,
  busy: 2,
  unreachable: 1,
  timeout: 0,
  denied: 0,
  refused: 0,
};

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 10_000;

const inFlight = new WeakMap<Connection["client"], Map<string, Promise<unknown>>>();

/** One read, which waits out a quota. It fails only with a `QuorateError`, whose cause is the RPC's error. */
export function request<Name extends Method>(
  connection: Connection,
  method: Name,
  params: readonly unknown[] = [],
): Promise<Result<Name>> {
  // Callers that ask the same of the same blocks at the same time share one answer. None is kept after it.
  const isPinned = method === "eth_getLogs" || (method === "eth_call" && typeof params[1] === "object");
  if (!isPinned) return send(connection, method, params);
  const reads = inFlight.get(connection.client) ?? new Map<string, Promise<unknown>>();
  inFlight.set(connection.client, reads);
  const key = stringify([method, params]);
  const read = reads.get(key) ?? send(connection, method, params).finally(() => reads.delete(key));
  reads.set(key, read);
  return read as Promise<Result<Name>>;
}

async function send<Name extends Method>(
  { client }: Connection,
  method: Name,
  params: readonly unknown[],
): Promise<Result<Name>> {
  for (let retries = 0; ; retries++) {
    try {
      return (await client.request({ method, params } as never, { retryCount: 0 })) as never;
    } catch (error) {
      const pauseMs = Math.max(retryAfterMs(error) ?? 0, FIRST_PAUSE_MS * 2 ** retries);
      if (retries >= patience[troubleOf(error)] || pauseMs > LONGEST_PAUSE_MS) throw toRpcError(error);
      await sleep(pauseMs);
    }
  }
}

export function blockParameter({ blockNumber, blockHash }: At = {}): "latest" | Hex | { blockHash: Hash } {
  if (blockHash) return { blockHash };
  return blockNumber === undefined ? "latest" : numberToHex(blockNumber);
}

export async function getBlockNumber(connection: Connection): Promise<number> {
  return Number(await request(connection, "eth_blockNumber"));
}

/** What a call returns or reverts with. RPC trouble throws. */
export async function call(
  connection: Connection,
  transaction: RpcTransactionRequest,
  at?: At,
): Promise<{ reverted: boolean; data: Hex }> {
  try {
    return {
      reverted: false,
      data: await request(connection, "eth_call", [transaction, blockParameter(at)]),
    };
  } catch (error) {
    const data = revertDataOf(error);
    if (data === undefined) throw error;
    return { reverted: true, data };
  }
}

/** Calls a view of one of the deployment's contracts. */
export async function read<
  const ContractAbi extends Abi,
  Name extends ContractFunctionName<ContractAbi, "view">,
  const Args extends ContractFunctionArgs<ContractAbi, "view", Name>,
>(
  connection: Connection,
  view: { address: Address; abi: ContractAbi; functionName: Name; args: Args },
  at?: At,
): Promise<ContractFunctionReturnType<ContractAbi, "view", Name, Args>> {
  const { reverted, data } = await call(
    connection,
    { to: view.address, data: encodeFunctionData(view as never) },
    at,
  );
  if (reverted) throw toRevertError(data);
  if (data === "0x") throw noContractAt(view.address);
  return decodeFunctionResult({ ...view, data } as never) as never;
}

export function noContractAt(address: Address): QuorateError {
  return new QuorateError(
    "wrong_chain",
    `There is no contract at ${address}: the chain was reset, or is not the deployment's. Check the RPC URL, or run \`quorate dev\` with a new --home.`,
  );
}

const READS_AT_ONCE = 16;

/** Reads something for each item, a few at a time, so that a long list does not spend an RPC's quota at once. */
export async function mapInBatches<Item, Value>(
  items: readonly Item[],
  readOne: (item: Item) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  for (let start = 0; start < items.length; start += READS_AT_ONCE) {
    values.push(...(await Promise.all(items.slice(start, start + READS_AT_ONCE).map(readOne))));
  }
  return values;
}
