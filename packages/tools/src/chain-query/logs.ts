import { QuorateError, schema } from "@quorate/protocol";
import { getPin } from "@quorate/sdk";
import { getLogs, type LogFilter, type MinedLog } from "@quorate/sdk/internal";
import { type AbiEvent, decodeEventLog, encodeEventTopics, type Hex, size } from "viem";
import { z } from "zod";
import type { ToolContext } from "../tool.ts";
import { fromAbiValue, parseSignature, toAbiValue } from "./abi.ts";
import { MAX_BLOCKS, Mistake, type Query, required } from "./query.ts";

const DEFAULT_BLOCKS = 1_000;
const FIRST_SPAN = 16;
const WIDEST_SPAN = 1_024;
const MAX_LOGS = 20;
const MAX_DATA_BYTES = 1_024;
/** A few logs share this much instead, so that a narrow query can read a long one, such as a proposal. */
const SHARED_DATA_BYTES = 6_144;

/** The newest logs, oldest first, and whether there are `more`. One that the signature does not decode is given raw. */
export const LogsResult = z.strictObject({
  fromBlock: schema.count,
  toBlock: schema.count,
  more: z.boolean(),
  logs: z.array(
    z.strictObject({
      block: schema.count,
      txHash: schema.hash,
      args: schema.json.optional(),
      topics: z.array(schema.hash).optional(),
      data: schema.hex.optional(),
      /** Stands in for `data` that is too long to show. */
      dataBytes: schema.count.optional(),
    }),
  ),
});
type LogsResult = z.output<typeof LogsResult>;

export async function queryLogs(context: ToolContext, query: Query): Promise<LogsResult> {
  const address = required(query.contract, "contract");
  const event = query.args?.length ? required(query.signature, "signature") : query.signature;
  const item = event === undefined ? undefined : parseSignature("event", event);
  const topics = item ? topicsOf(item, query.args ?? []) : [];
  const range = rangeOf(query, context.pin.number);

  // Logs are asked for by number, so the pin must be on the RPC's chain both before and after.
  await requirePin(context);
  const logs = await newestLogs(context, { address, topics, ...range });
  await requirePin(context);
  return {
    ...range,
    more: logs.length > MAX_LOGS,
    logs: logs
      .slice(-MAX_LOGS)
      .map((log) => present(log, item, Math.max(MAX_DATA_BYTES, SHARED_DATA_BYTES / logs.length))),
  };
}

/** Searches backwards and stops once it has enough, since a busy token logs millions of times in the range. */
async function newestLogs({ connection }: ToolContext, filter: LogFilter): Promise<MinedLog[]> {
  let logs: MinedLog[] = [];
  let span = FIRST_SPAN;
  for (let toBlock = filter.toBlock; toBlock >= filter.fromBlock && logs.length <= MAX_LOGS; ) {
    const fromBlock = Math.max(toBlock - span + 1, filter.fromBlock);
    logs = (await getLogs(connection, { ...filter, fromBlock, toBlock })).concat(logs);
    toBlock = fromBlock - 1;
    span = Math.min(span * 4, WIDEST_SPAN);
  }
  return logs;
}

function rangeOf(query: Query, pinned: number): { fromBlock: number; toBlock: number } {
  const { toBlock = pinned } = query;
  const { fromBlock = Math.max(toBlock - DEFAULT_BLOCKS + 1, 0) } = query;
  if (toBlock > pinned || fromBlock > toBlock || toBlock - fromBlock >= MAX_BLOCKS) {
    const fix = `Ask for at most ${MAX_BLOCKS} blocks, ending no later than block ${pinned}.`;
    throw new Mistake("invalid_input", `Blocks ${fromBlock} to ${toBlock} cannot be searched. ${fix}`);
  }
  return { fromBlock, toBlock };
}

function topicsOf(event: AbiEvent, given: unknown[]): (Hex | Hex[] | null)[] {
  const indexed = event.inputs.filter((input) => input.indexed);
  if (indexed.length > 3) {
    throw new Mistake("invalid_input", "An event has at most 3 indexed parameters. Check the signature.");
  }
  if (given.length > indexed.length) {
    const counts = `${indexed.length} indexed parameters, and args has ${given.length}`;
    throw new Mistake("invalid_input", `The event has ${counts}. Only indexed ones can be matched.`);
  }
  const args = indexed.slice(0, given.length).map((parameter, index) => {
    if (given[index] === null) return null;
    if (/tuple|\]$/.test(parameter.type)) {
      throw new Mistake("invalid_input", `An indexed ${parameter.type} cannot be matched. Give null for it.`);
    }
    return toAbiValue(parameter, given[index], index);
  });
  return encodeEventTopics({ abi: [event], args } as never);
}

async function requirePin({ connection, pin }: ToolContext): Promise<void> {
  if ((await getPin(connection, pin.number)).hash === pin.hash) return;
  throw new QuorateError("unavailable", `Block ${pin.number} is no longer on the RPC's chain. Try again.`);
}

function present(log: MinedLog, event: AbiEvent | undefined, maxBytes: number): LogsResult["logs"][number] {
  const { topics, data } = log;
  const where = { block: Number(log.blockNumber), txHash: log.transactionHash };
  if (size(data) > maxBytes) return { ...where, topics, dataBytes: size(data) };
  try {
    if (event?.inputs.filter((input) => input.indexed).length === topics.length - 1) {
      return { ...where, args: fromAbiValue(decodeEventLog({ abi: [event], topics, data }).args ?? {}) };
    }
  } catch {
    // Another event with the same signature, which is shown raw.
  }
  return { ...where, topics, data };
}
