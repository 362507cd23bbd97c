import { type Address, formatLog, type Hex, type Log, numberToHex } from "viem";
import type { Connection } from "../connection.ts";
import { troubleOf } from "./failures.ts";
import { getBlockNumber, request } from "./rpc.ts";

/** Both ends are included. */
export type BlockRange = { fromBlock: number; toBlock: number };

export type LogFilter = BlockRange & {
  address?: Address | readonly Address[];
  topics?: readonly (Hex | readonly Hex[] | null)[];
};

export type MinedLog = Log<bigint, number, false>;

/** After this many answers in a row the range doubles, in case it was one busy stretch that narrowed it. */
const WIDEN_AFTER = 8;

/**
 * Every log that matches, once and in the chain's order. A refusal or a timeout halves the range, whatever
 * its code and wording; a quota is waited out at the same range.
 */
export async function getLogs(connection: Connection, filter: LogFilter): Promise<MinedLog[]> {
  const logs = new Map<string, MinedLog>();
  let span = filter.toBlock - filter.fromBlock + 1;
  let answers = 0;
  for (let from = filter.fromBlock; from <= filter.toBlock; ) {
    const to = Math.min(from + span - 1, filter.toBlock);
    try {
      const { address, topics } = filter;
      const range = { fromBlock: numberToHex(from), toBlock: numberToHex(to) };
      for (const raw of await request(connection, "eth_getLogs", [{ address, topics, ...range }])) {
        if (!raw.removed) logs.set(`${raw.blockHash}/${raw.logIndex}`, formatLog(raw) as MinedLog);
      }
      from = to + 1;
      if (++answers % WIDEN_AFTER === 0) span *= 2;
    } catch (error) {
      if (from === to || !(await mayBeTooWide(connection, error))) throw error;
      span = Math.ceil((to - from + 1) / 2);
      answers = 0;
    }
  }
  return [...logs.values()].sort((a, b) => Number(a.blockNumber - b.blockNumber) || a.logIndex - b.logIndex);
}

async function mayBeTooWide(connection: Connection, error: unknown): Promise<boolean> {
  const trouble = troubleOf(error);
  // Some RPCs meet a wide range with silence, or with their code for a quota. Such a one still answers a
  // small question, and one that is down or over its quota throws here.
  if (trouble === "unreachable" || trouble === "timeout" || trouble === "busy")
    await getBlockNumber(connection);
  return trouble !== "quota" && trouble !== "denied";
}

/** The part of `range` in which the deployment's contracts existed. */
export function sinceDeployment({ deployment }: Connection, range: BlockRange): BlockRange {
  return { fromBlock: Math.max(range.fromBlock, deployment.startBlock), toBlock: range.toBlock };
}

/** An agent's ID as an indexed argument. */
export function agentTopic(agentId: number): Hex {
  return numberToHex(agentId, { size: 32 });
}
