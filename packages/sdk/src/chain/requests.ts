import { interactionLedgerAbi } from "@quorate/contracts";
import {
  Action,
  hashJson,
  noAction,
  parse,
  QuorateError,
  Request,
  type RequestOutcome,
  requestOutcomes,
  sessionOf,
} from "@quorate/protocol";
import {
  type Address,
  encodeEventTopics,
  type Hash,
  isAddressEqual,
  type Log,
  numberToHex,
  parseEventLogs,
  zeroHash,
} from "viem";
import type { Connection } from "../connection.ts";
import { ledgerOf, nameOf } from "./contracts.ts";
import type { MinedLog } from "./logs.ts";
import { type At, read } from "./rpc.ts";
import { findLog } from "./search.ts";
import { build, type Transaction } from "./transactions.ts";

/** What the ledger holds about a request that was made on chain. */
export type ChainRequest = {
  id: number;
  agentId: number;
  asker: Address;
  deadline: number;
  /** The contract's `block.number`, which on Arbitrum is Ethereum's. */
  blockNumber: number;
  outcome: RequestOutcome;
  tip: bigint;
  /** The interaction that settled it, or 0. */
  seq: number;
  reclaimed: boolean;
};

/** A request that was made on chain, with its present outcome, or `undefined` if there is none. */
export async function getChainRequest(
  connection: Connection,
  id: number,
  at?: At,
): Promise<ChainRequest | undefined> {
  const state = await read(
    connection,
    { ...ledgerOf(connection), functionName: "getRequest", args: [BigInt(id)] },
    at,
  );
  if (state.outcome === 0) return undefined;
  const outcome = nameOf(requestOutcomes, state.outcome - 1);
  return { ...state, id, agentId: Number(state.agentId), outcome, seq: Number(state.seq) };
}

/** Request IDs run from 1 to this. */
export async function getTotalRequests(connection: Connection, at?: At): Promise<number> {
  return Number(
    await read(connection, { ...ledgerOf(connection), functionName: "totalRequests", args: [] }, at),
  );
}

/** The request that a transaction made, by itself or through a contract. Of several, it is the first. */
export function requestIdIn(connection: Connection, receipt: { logs: readonly Log[] }): number {
  const logs = receipt.logs.filter(({ address }) => isAddressEqual(address, ledgerOf(connection).address));
  const [made] = parseEventLogs({ abi: interactionLedgerAbi, eventName: "Requested", logs });
  if (made) return Number(made.args.requestId);
  throw new QuorateError(
    "not_found",
    "The transaction made no request: its receipt has no Requested event. Give the receipt of one that did.",
  );
}

/** Requests as committers and executors work on them. */
function requestsIn(logs: MinedLog[]): Request[] {
  return parseEventLogs({ abi: interactionLedgerAbi, eventName: "Requested", logs }).map(({ args }) => {
    const { asker, ask } = args;
    const [id, agentId] = [Number(args.requestId), Number(args.agentId)];
    const bare: Request = {
      version: 1,
      agentId,
      asker,
      // The asker is mixed in, so that nobody can enter a private session, or another asker's, from the chain.
      session: hashJson("chain-session", { agentId, asker, session: ask.session }),
      text: "",
      deadline: ask.deadline,
      nonce: numberToHex(id, { size: 32 }),
      origin: { kind: "chain", id },
    };
    const proposal = { key: ask.key, attempt: 1, action: ask.action, toleranceBps: ask.toleranceBps };
    const parsed = Request.safeParse({ ...bare, text: ask.text, ...(ask.key !== "" && { proposal }) });
    const field = parsed.error?.issues[0]?.path.join(".");
    return (
      parsed.data ?? {
        ...bare,
        origin: { kind: "chain", id, fault: `Its ${field} is too long or malformed.` },
      }
    );
  });
}

/** The ledger's request `id`, which `sendRequest` can wait on. */
export async function getRequestMade(
  connection: Connection,
  id: number,
  at?: At,
): Promise<Request | undefined> {
  const state = await getChainRequest(connection, id, at);
  if (!state) return undefined;
  const filter = {
    address: ledgerOf(connection).address,
    topics: encodeEventTopics({
      abi: interactionLedgerAbi,
      eventName: "Requested",
      args: { requestId: BigInt(id) },
    }),
  };
  const key = `${filter.address} ${id} ${state.blockNumber}`;
  const [request] = requestsIn(await findLog(connection, filter, { key, blockNumber: state.blockNumber }));
  if (request) return request;
  throw new QuorateError(
    "unavailable",
    `The RPC lacks the event of request ${id}. Try again, or use another RPC.`,
  );
}

/**
 * Asks an agent on chain, where anyone can read it. With a `key` it is a proposal. `tip` goes to the executor.
 *
 * @example
 * import { parseEther } from "viem";
 *
 * const transaction = requestTransaction(connection, {
 *   agentId,
 *   text: "When does the shop open?",
 *   deadline: Math.floor(Date.now() / 1_000) + 300,
 *   tip: parseEther("0.001"),
 * });
 * const receipt = await sendTransaction(connection, account, transaction);
 * const request = await awaitChainRequest(connection, requestIdIn(connection, receipt));
 * const { outcome, response } = await explainChainRequest(connection, nodes, request);
 */
export function requestTransaction(
  connection: Connection,
  request: {
    agentId: number;
    text: string;
    deadline: number;
    session?: string | undefined;
    key?: string | undefined;
    action?: (Pick<Action, "target"> & Partial<Action>) | undefined;
    toleranceBps?: number | undefined;
    tip?: bigint | undefined;
  },
): Transaction {
  const { agentId, text, deadline, key = "", toleranceBps = 0, tip = 0n } = request;
  const action = parse(Action, request.action ?? noAction, "action");
  const session: Hash = request.session === undefined ? zeroHash : sessionOf(agentId, request.session);
  const ask = { agentId: BigInt(agentId), session, text, key, action, toleranceBps, deadline };
  return { ...build(`ask agent ${agentId}`, ledgerOf(connection), "request", [ask]), value: tip };
}

/** Takes back the tip of a request that was refused or has expired. The asker sends it. */
export function reclaimTransaction(connection: Connection, id: number): Transaction {
  return build(`reclaim the tip of request ${id}`, ledgerOf(connection), "reclaim", [BigInt(id)]);
}

/** Sends all of an executor's tips to `to`. The executor sends it. */
export function withdrawTipsTransaction(connection: Connection, to: Address): Transaction {
  return build(`withdraw tips to ${to}`, ledgerOf(connection), "withdraw", [to]);
}

/** The tips that an executor may withdraw, in wei. */
export function getTips(connection: Connection, executor: Address): Promise<bigint> {
  return read(connection, { ...ledgerOf(connection), functionName: "tipsOf", args: [executor] });
}
