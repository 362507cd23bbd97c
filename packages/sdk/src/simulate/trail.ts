import { ETH, groupBy, type Movement, schema } from "@quorate/protocol";
import { type Address, getAddress, hexToBigInt, isAddress, slice, toEventSelector } from "viem";
import { z } from "zod";
import { mirrorsCoin } from "../chain/coin.ts";

// RPCs spell addresses and hex in different cases, and the schemas leave one spelling.

const address = z
  .string()
  .refine((value) => isAddress(value, { strict: false }))
  .transform((value) => getAddress(value));

export const Log = z.object({
  address,
  topics: z.array(schema.hash).default([]),
  data: schema.hex.default("0x"),
});
export type Log = z.output<typeof Log>;

/** One call, as `callTracer` gives it. A log's `position` counts the inner calls that came before it. */
export const Frame = z.object({
  type: z.string(),
  from: address,
  to: address.nullish(),
  value: z.string().nullish(),
  output: schema.hex.nullish(),
  error: z.string().nullish(),
  logs: z.array(Log.extend({ position: z.coerce.number().optional() })).nullish(),
  get calls() {
    return z.array(Frame).nullish();
  },
});
export type Frame = z.output<typeof Frame>;

/** What an action left behind, each list in order, whichever way the RPC showed it. */
export type Trail = { logs: Log[]; payments: Movement[] };

// ETH appears as the logs of one or both of these: the chain's own under EIP-7708, and `eth_simulateV1`'s.
const SYSTEM = getAddress("0xfffffffffffffffffffffffffffffffffffffffe");
const TRACED_ETH = getAddress("0xeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee");

const MIRRORED_EVENTS = new Set<string | undefined>(
  [
    "Transfer(address,address,uint256)",
    "LogTransfer(address,address,address,uint256,uint256,uint256,uint256,uint256)",
    "LogFeeTransfer(address,address,address,uint256,uint256,uint256,uint256,uint256)",
  ].map((event) => toEventSelector(event)),
);

const PAYING_CALLS = new Set(["CALL", "CREATE", "CREATE2", "SELFDESTRUCT"]);

export function trailOfLogs(logs: readonly Log[]): Trail {
  const trail: Trail = { logs: [], payments: [] };
  const ether = logs.some((log) => log.address === SYSTEM) ? SYSTEM : TRACED_ETH;
  for (const log of logs) {
    const [, from, to] = log.topics;
    if (log.address === ether && from && to) {
      pay(trail, getAddress(slice(from, 12)), getAddress(slice(to, 12)), hexToBigInt(log.data));
    } else if (!isCoinLog(log)) {
      trail.logs.push(log);
    }
  }
  return trail;
}

export function trailOfFrames(frames: readonly Frame[]): Trail {
  const trail: Trail = { logs: [], payments: [] };
  for (const frame of frames) follow(trail, frame);
  return trail;
}

/** The outermost calls that one address made to another and that did not revert. */
export function callsBetween(frame: Frame, from: Address, to: Address): Frame[] {
  if (frame.error) return [];
  if (frame.from === from && frame.to === to) return [frame];
  return (frame.calls ?? []).flatMap((inner) => callsBetween(inner, from, to));
}

/** A log that only repeats a payment of the native coin. Taken for a token's, it would count the payment twice. */
function isCoinLog({ address, topics }: Log): boolean {
  return (
    address === SYSTEM || address === TRACED_ETH || (mirrorsCoin(address) && MIRRORED_EVENTS.has(topics[0]))
  );
}

function follow(trail: Trail, frame: Frame): void {
  if (frame.error) return;
  if (frame.to && PAYING_CALLS.has(frame.type)) pay(trail, frame.from, frame.to, BigInt(frame.value ?? 0));

  const calls = frame.calls ?? [];
  const logsBefore = groupBy(frame.logs ?? [], (log) => Math.min(log.position ?? Infinity, calls.length));
  for (let index = 0; index <= calls.length; index++) {
    for (const { position: _, ...log } of logsBefore.get(index) ?? []) {
      if (!isCoinLog(log)) trail.logs.push(log);
    }
    const inner = calls[index];
    if (inner) follow(trail, inner);
  }
}

function pay(trail: Trail, from: Address, to: Address, amount: bigint): void {
  if (amount > 0n && from !== to) trail.payments.push({ kind: "eth", asset: ETH, from, to, amount });
}
