// Reads logs within whatever range of blocks an RPC allows, which it learns from the RPC's refusals.
import { type Address, formatLog, type Hex, type Log, numberToHex } from "viem";
import type { Connection } from "../connection.ts";
import { errorKindOf, isBehind, wordsOf } from "./failures.ts";
import { getBlockNumber, request } from "./rpc.ts";

/** Both ends are included. */
export type BlockRange = { fromBlock: number; toBlock: number };

export type LogTopics = {
  address?: Address | readonly Address[];
  topics?: readonly (Hex | readonly Hex[] | null)[];
};

export type LogFilter = BlockRange & LogTopics;

export type MinedLog = Log<bigint, number, false>;

/** `isStated` if the RPC named it. Otherwise it is a guess, which may have come from one busy stretch. */
type Limit = { blocks: number; isStated: boolean; answers: number; until: number };

/** After this many answers at a guessed limit, it doubles. */
const WIDEN_AFTER = 8;

/** A plan can be changed and a guess can be wrong, so a limit is forgotten. */
const LIMIT_MS = { stated: 3_600_000, guessed: 300_000 };

const stated = /\b(\d[\d,]*k?) block range|(?:limit(?:ed)?|max(?:imum)?)\b[a-z :]{0,24}?(\d[\d,]*k?)\b/i;

const limits = new WeakMap<Connection["client"], Limit>();

function limitOf({ client }: Connection): Limit | undefined {
  const limit = limits.get(client);
  return limit && Date.now() < limit.until ? limit : undefined;
}

/** The most blocks to ask this RPC for in one call. It has no end until the RPC has refused a range. */
export function logSpanOf(connection: Connection): number {
  return limitOf(connection)?.blocks ?? Number.POSITIVE_INFINITY;
}

function narrow(connection: Connection, refused: number, words: string): void {
  const [, first, second] = (/block|range/i.test(words) && stated.exec(words)) || [];
  const named = Number((first ?? second)?.replaceAll(",", "").replace(/k/i, "000"));
  const isStated = named >= 1 && named < refused;
  const blocks = Math.min(isStated ? named : Math.ceil(refused / 2), logSpanOf(connection));
  limits.set(connection.client, {
    blocks,
    isStated,
    answers: 0,
    until: Date.now() + LIMIT_MS[isStated ? "stated" : "guessed"],
  });
}

/**
 * One call. A refusal or a timeout, whatever its code and wording, narrows `logSpanOf` and gives `undefined`. A
 * quota is waited out at the same range.
 */
export async function tryLogs(connection: Connection, filter: LogFilter): Promise<MinedLog[] | undefined> {
  const { address, topics, fromBlock, toBlock } = filter;
  const span = toBlock - fromBlock + 1;
  try {
    const range = { fromBlock: numberToHex(fromBlock), toBlock: numberToHex(toBlock) };
    const logs = (await request(connection, "eth_getLogs", [{ address, topics, ...range }])) ?? [];
    const limit = limitOf(connection);
    if (limit?.blocks === span && !limit.isStated && ++limit.answers % WIDEN_AFTER === 0) limit.blocks *= 2;
    return logs.flatMap((log) => (log.removed ? [] : (formatLog(log) as MinedLog)));
  } catch (error) {
    // If even one block is refused, the range was never the cause.
    if (span === 1 && !limitOf(connection)?.isStated) limits.delete(connection.client);
    if (span === 1 || !(await mayBeTooWide(connection, error))) throw error;
    narrow(connection, span, wordsOf(error));
    return undefined;
  }
}

async function mayBeTooWide(connection: Connection, error: unknown): Promise<boolean> {
  const trouble = errorKindOf(error);
  // Some RPCs time out on a wide range, or return their code for a quota. Such a one still answers a
  // small question, and one that is down or over its quota throws here.
  if (trouble === "unreachable" || trouble === "timeout" || trouble === "busy")
    await getBlockNumber(connection);
  return trouble !== "quota" && trouble !== "denied" && !isBehind(error);
}

/** Every log that matches, once and in the chain's order, in as many calls as the range needs. */
export async function getLogs(connection: Connection, filter: LogFilter): Promise<MinedLog[]> {
  const found: MinedLog[][] = [];
  for (let { fromBlock } = filter; fromBlock <= filter.toBlock; ) {
    const toBlock = Math.min(fromBlock + logSpanOf(connection) - 1, filter.toBlock);
    const logs = await tryLogs(connection, { ...filter, fromBlock, toBlock });
    if (!logs) continue;
    found.push(logs);
    fromBlock = toBlock + 1;
  }
  return inOrder(found.flat());
}

/** Each log once, in the chain's order. */
export function inOrder(logs: readonly MinedLog[]): MinedLog[] {
  const distinct = new Map(logs.map((log) => [`${log.blockHash}/${log.logIndex}`, log]));
  return [...distinct.values()].sort(
    (a, b) => Number(a.blockNumber - b.blockNumber) || a.logIndex - b.logIndex,
  );
}

/** The part of `range` in which the deployment's contracts existed. */
export function sinceDeployment({ deployment }: Connection, range: BlockRange): BlockRange {
  return { fromBlock: Math.max(range.fromBlock, deployment.startBlock), toBlock: range.toBlock };
}

/** An agent's ID as an indexed argument. */
export function agentTopic(agentId: number): Hex {
  return numberToHex(agentId, { size: 32 });
}
