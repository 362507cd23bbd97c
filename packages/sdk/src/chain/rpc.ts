import { QuorateError } from "@quorate/protocol";
import pMap from "p-map";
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
import { batched } from "./batch.ts";
import { shared } from "./cache.ts";
import { revertDataOf } from "./failures.ts";
import { floorOf, headAboveFloor } from "./floor.ts";
import { send, sendForHead } from "./retry.ts";
import { toRevertError } from "./reverts.ts";

export { noteBlock } from "./floor.ts";

/** The block to read at: the latest unless one is named. A block that the RPC lacks is an error. */
export type At = {
  blockNumber?: number;
  blockHash?: Hash;
  /** On a node, how long a read at a hash may wait for others to share its call. */
  batchMs?: number;
};

type Schema = PublicRpcSchema[number] | { Method: "eth_syncing"; ReturnType: object | false };
type Method = Schema["Method"];
type Result<Name extends Method> = Extract<Schema, { Method: Name }>["ReturnType"];

/**
 * One read, which waits out a quota and a backend that lags. It fails only with a `QuorateError`, whose cause is
 * the RPC's error.
 */
export async function request<Name extends Method>(
  connection: Connection,
  method: Name,
  params: readonly unknown[] = [],
): Promise<Result<Name>> {
  const isOfHead = method === "eth_blockNumber" || params.includes("latest");
  if (isOfHead && method === "eth_getBlockByNumber") {
    // A block says how high it is, so the head need not be asked for first.
    const block = await sendForHead(connection, method, params);
    if (!(Number(Object(block).number) < (floorOf(connection) ?? 0))) return block as Result<Name>;
  }
  const head = isOfHead ? await headAboveFloor(connection) : undefined;
  if (head && method === "eth_blockNumber") return head as Result<Name>;
  const named = params.map((it) => (it === "latest" ? (head ?? it) : it));
  return shared(connection, { method, params: named }, () => send(connection, method, named)) as never;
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
  const transaction = { to: view.address, data: encodeFunctionData(view as never) };
  const { reverted, data } = await batched(connection, transaction, at, () =>
    call(connection, transaction, at),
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
export function readEach<Item, Value>(
  items: readonly Item[],
  readOne: (item: Item) => Promise<Value>,
): Promise<Value[]> {
  return pMap(items, readOne, { concurrency: READS_AT_ONCE });
}
