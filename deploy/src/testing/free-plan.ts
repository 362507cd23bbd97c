import { numberToHex } from "viem";
import { type RpcCall, type RpcProxy, type RpcReply, startRpcProxy } from "./proxy.ts";

export type FreePlan = {
  /** The most blocks in one `eth_getLogs`. */
  logBlocks?: number;
  /** How many of the latest blocks it has the state of. */
  stateBlocks?: number;
  /** How many of the latest blocks it has the logs of. */
  keptLogBlocks?: number;
  /** Every this many calls, one goes to a backend that lags. With 0, none does. */
  lagEvery?: number;
  /** How long that backend takes to get a new block. It is never more than one behind. */
  lagMs?: number;
};

/** Where each method that reads state names its block. */
const BLOCK_PARAMETER: Record<string, number> = {
  eth_call: 1,
  eth_estimateGas: 1,
  eth_getBalance: 1,
  eth_getCode: 1,
  eth_getStorageAt: 2,
  eth_getTransactionCount: 1,
  eth_simulateV1: 1,
  debug_traceCall: 1,
};

const refusal = (message: string): RpcReply => ({ error: { code: -32000, message } });

/**
 * An RPC that acts like a provider's free plan, in Alchemy's and geth's words: few blocks of logs in a call, only
 * recent state, and a load balancer with one backend that is late for each block. `calls` counts its use.
 */
export async function startFreePlan(rpcUrl: string, plan: FreePlan = {}): Promise<RpcProxy> {
  const { logBlocks = 10, stateBlocks = 128, keptLogBlocks = Infinity, lagEvery = 3, lagMs = 1_000 } = plan;
  const proxy = await startRpcProxy(rpcUrl);
  let newest = { number: -1, at: 0 };
  let turn = 0;

  async function ask(method: string, ...params: unknown[]): Promise<RpcReply> {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const headers = { "content-type": "application/json" };
    return (await fetch(rpcUrl, { method: "POST", headers, body })).json();
  }

  /** The head of the backend whose turn it is. */
  async function nextHead(): Promise<number> {
    const isLaggard = ++turn % lagEvery === 0;
    const number = Number((await ask("eth_blockNumber")).result);
    if (number !== newest.number) newest = { number, at: performance.now() };
    return isLaggard && number > 0 && performance.now() - newest.at < lagMs ? number - 1 : number;
  }

  async function numberOf(block: unknown, head: number): Promise<number> {
    const { blockHash, blockNumber = block } = Object(block);
    if (blockHash) return Number(Object((await ask("eth_getBlockByHash", blockHash, false)).result).number);
    return /^0x/.test(blockNumber) ? Number(blockNumber) : head;
  }

  async function readState({ method, params }: RpcCall, place: number, head: number): Promise<RpcReply> {
    const block = params[place];
    const number = await numberOf(block, head);
    if (!(number <= head))
      return refusal(Object(block).blockHash ? "header for hash not found" : "header not found");
    if (number <= head - stateBlocks) return refusal(`historical state of block ${number} is not available`);
    const isLate = head < newest.number && number === head;
    return ask(method, ...(isLate ? params.toSpliced(place, 1, numberToHex(head)) : params));
  }

  async function readLogs(filter: Record<string, unknown>, head: number): Promise<RpcReply> {
    if (filter.blockHash) {
      return (await numberOf(filter, head)) <= head ? ask("eth_getLogs", filter) : refusal("unknown block");
    }
    const [from, to] = [await numberOf(filter.fromBlock, head), await numberOf(filter.toBlock, head)];
    if (to - from >= logBlocks) {
      const message = `Under the Free tier plan, you can make eth_getLogs requests with up to a ${logBlocks} block range. Upgrade to PAYG for expanded block range.`;
      return { status: 400, error: { code: -32600, message } };
    }
    // What a backend lacks it leaves out, with no error.
    const [first, last] = [Math.max(from, head - keptLogBlocks + 1), Math.min(to, head)];
    if (first > last) return { result: [] };
    return ask("eth_getLogs", { ...filter, fromBlock: numberToHex(first), toBlock: numberToHex(last) });
  }

  proxy.inject(async (call, forward) => {
    const { method, params } = call;
    const head = await nextHead();
    const place = BLOCK_PARAMETER[method];
    if (place !== undefined) return readState(call, place, head);
    switch (method) {
      case "eth_blockNumber":
        return { result: numberToHex(head) };
      case "eth_getLogs":
        return readLogs(Object(params[0]), head);
      case "eth_getBlockByNumber": {
        const number = await numberOf(params[0], head);
        return number > head ? { result: null } : ask(method, numberToHex(number), params[1]);
      }
      case "eth_getTransactionReceipt": {
        const reply = await forward();
        return Number(Object(reply.result).blockNumber) > head ? { result: null } : reply;
      }
      default:
        return undefined;
    }
  });
  return proxy;
}
