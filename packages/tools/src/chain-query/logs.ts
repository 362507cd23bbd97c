import { type Json, QuorateError, schema } from "@quorate/protocol";
import { getPin } from "@quorate/sdk";
import type { MinedLog } from "@quorate/sdk/internal";
import { type AbiEvent, decodeEventLog, encodeEventTopics, type Hex, size } from "viem";
import { z } from "zod";
import type { ToolContext } from "../tool.ts";
import { fromAbiValue, parseSignature, toAbiValue } from "./abi.ts";
import { addressNamed } from "./assets.ts";
import { fit, isSafeToDecode, paged } from "./pages.ts";
import { Mistake, type Query, required } from "./query.ts";
import { rangeOf } from "./range.ts";
import { FIRST_SPAN, newestLogs } from "./search.ts";

export const MAX_LOGS = 20;
const MAX_CALLS = 50;
/** A verifier's RPC may allow less in a call than the executor's did. */
const MAX_VERIFYING_CALLS = 200;
const MAX_RAW_BYTES = 1_024;
/** A few raw logs share this much instead. */
const SHARED_RAW_BYTES = 6_144;

/** The newest logs, oldest first, and whether there are `more`. One that the signature does not decode is given raw. */
export const LogsResult = z.strictObject({
  fromBlock: schema.count,
  toBlock: schema.count,
  more: z.boolean(),
  /** The blocks that were asked for and not searched. They end just before `fromBlock`. */
  unsearched: z.strictObject({ fromBlock: schema.count, toBlock: schema.count }).optional(),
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

type Shown = LogsResult["logs"][number];

/** This node's RPC allows too few blocks in a call to repeat a search. */
export class OutOfCalls extends Error {}

/**
 * @param claimed The result that is being verified. How far a search gets depends on the RPC, so the executor
 * says where its own stopped, and a verifier searches just those blocks.
 */
export async function queryLogs(context: ToolContext, query: Query, claimed?: Json): Promise<LogsResult> {
  const address = await addressNamed(context, required(query.contract, "contract"));
  const event = query.args?.length ? required(query.signature, "signature") : query.signature;
  const item = event === undefined ? undefined : parseSignature("event", event);
  const topics = item ? topicsOf(item, query.args ?? []) : [];
  const asked = await rangeOf(context, query);
  const { toBlock } = asked;
  const theirs = LogsResult.safeParse(claimed).data;
  const stop = theirs?.unsearched ? Math.min(theirs.fromBlock, toBlock - FIRST_SPAN + 1) : 0;
  const filter = { address, topics, fromBlock: Math.max(asked.fromBlock, stop), toBlock };

  // Logs are asked for by number, so the pin must be on the RPC's chain both before and after.
  await requirePin(context);
  const maxCalls = claimed === undefined ? MAX_CALLS : MAX_VERIFYING_CALLS;
  const { logs, stoppedAt } = await newestLogs(context.connection, filter, { wanted: MAX_LOGS, maxCalls });
  await requirePin(context);
  if (stoppedAt !== undefined && claimed !== undefined) throw new OutOfCalls();

  const fromBlock = stoppedAt ?? filter.fromBlock;
  const unsearched = fromBlock > asked.fromBlock && { fromBlock: asked.fromBlock, toBlock: fromBlock - 1 };
  const rawBytes = Math.max(MAX_RAW_BYTES, SHARED_RAW_BYTES / logs.length);
  const shown = logs.slice(-MAX_LOGS).map((log) => present(log, item, query.offset ?? 0, rawBytes));
  // Pages shrink first, and only then do the oldest logs make way.
  for (let dropped = 0; dropped < Math.max(shown.length, 1); dropped++) {
    const result = fit((pageLength) => ({
      fromBlock,
      toBlock,
      more: logs.length > MAX_LOGS || dropped > 0,
      ...(unsearched && { unsearched }),
      logs: shown.slice(dropped).map((logAt) => logAt(pageLength)),
    }));
    if (result) return result;
  }
  throw new Mistake("too_large", "The event has too many long fields to show. Leave the signature out.");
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

/** A log, at any length of page. */
function present(
  log: MinedLog,
  event: AbiEvent | undefined,
  offset: number,
  rawBytes: number,
): (pageLength: number) => Shown {
  const { topics, data } = log;
  const where = { block: Number(log.blockNumber), txHash: log.transactionHash };
  const args = event && decode(log, event);
  if (!args)
    return () => ({ ...where, topics, ...(size(data) > rawBytes ? { dataBytes: size(data) } : { data }) });
  const fields = Object.entries(args).map(([name, value]) => [name, paged(value, offset)] as const);
  return (pageLength) => {
    const named = Object.fromEntries(fields.map(([name, valueAt]) => [name, valueAt(pageLength)]));
    return { ...where, args: Array.isArray(args) ? Object.values(named) : named };
  };
}

function decode({ topics, data }: MinedLog, event: AbiEvent): Json[] | Record<string, Json> | undefined {
  const isAlike = event.inputs.filter((input) => input.indexed).length === topics.length - 1;
  if (!isAlike || !isSafeToDecode(event.inputs, data)) return undefined;
  try {
    return fromAbiValue(decodeEventLog({ abi: [event], topics, data }).args ?? {}) as Record<string, Json>;
  } catch {
    // Another event with the same signature.
    return undefined;
  }
}
