// Sends one nonce until it is mined. Every replacement is the same call with higher fees, so at most one can land.
import { backoffMs, sleep } from "@quorate/protocol";
import {
  type Address,
  formatTransactionReceipt,
  type Hash,
  type Hex,
  isAddressEqual,
  keccak256,
  numberToHex,
  type TransactionReceipt,
} from "viem";
import type { Connection } from "../connection.ts";
import { type Broadcast, broadcast } from "./broadcast.ts";
import { errorKindOf, toRpcError } from "./failures.ts";
import { bumpedFees, type Fees, marketAfter } from "./fees.ts";
import { noteBlock, request } from "./rpc.ts";

export type Draft = {
  from: Address;
  nonce: number;
  /** A block at which the nonce was still unused. */
  freeAt: number;
  fees: Fees;
  ceiling: bigint;
  sign(fees: Fees): Promise<Hex>;
};

/** `displaced`: another transaction has the nonce. Only a `pending` one may still land, as one of `hashes`. */
export type Delivery =
  | { status: "landed"; receipt: TransactionReceipt }
  | { status: "displaced" }
  | { status: "refused"; answer: Broadcast }
  | { status: "pending"; hashes: Hash[]; cause: "ceiling" | "queued" | "unknown" };

type Head = { number: number; baseFee: bigint };

const WAIT_MS = 300_000;
const LOOKS_A_ROUND = 4;

export async function getHead(connection: Connection): Promise<Head> {
  const block = await request(connection, "eth_getBlockByNumber", ["latest", false]);
  if (!block) throw toRpcError(new Error("it has no latest block"));
  return { number: Number(block.number), baseFee: BigInt(block.baseFeePerGas ?? 0) };
}

export function getTip({ client }: Connection): Promise<bigint> {
  return client.estimateMaxPriorityFeePerGas().catch((error) => Promise.reject(toRpcError(error)));
}

export async function getNonce(
  connection: Connection,
  from: Address,
  at: number | "pending",
): Promise<number> {
  const block = at === "pending" ? at : numberToHex(at);
  return Number(await request(connection, "eth_getTransactionCount", [from, block]));
}

export function isTooCheap({ status }: Broadcast): boolean {
  return status === "underpriced" || status === "below-base-fee";
}

/** Broadcasts a draft, and raises its fees while it is refused for them, priced out or passed over. */
export async function deliver(connection: Connection, draft: Draft, bumpAfterMs: number): Promise<Delivery> {
  const end = performance.now() + WAIT_MS;
  const signed = new Set<Hash>();
  /** The offers that the network may have, oldest first. */
  const out = new Set<Hash>();
  let { freeAt } = draft;
  let isQueued = false;

  async function offerAt(fees: Fees, block: number) {
    const raw = await draft.sign(fees);
    const hash = keccak256(raw);
    signed.add(hash);
    return { fees, raw, hash, block, at: performance.now() };
  }

  let offer = await offerAt(draft.fees, freeAt);
  for (let round = 0; performance.now() < end; round++) {
    const answer = await broadcast(connection, offer.raw);
    if (out.size === 0 && errorKindOf(answer.cause) === "denied") throw toRpcError(answer.cause);
    if (await mayBeOut(connection, answer, offer.hash)) out.add(offer.hash);
    if (out.size === 0 && answer.status === "nonce-contested") return { status: "displaced" };
    if (out.size === 0 && !isTooCheap(answer)) return { status: "refused", answer };

    try {
      const newest = [...out].at(-1);
      const receipt = newest && (await pollReceipt(connection, newest, round));
      if (receipt) return { status: "landed", receipt };

      const head = await getHead(connection);
      const mined = await getNonce(connection, draft.from, head.number);
      if (mined > draft.nonce) {
        const taker = await findTaker(connection, { ...draft, freeAt }, head.number);
        if (taker && !signed.has(taker)) return { status: "displaced" };
        const earlier = taker && (await pollReceipt(connection, taker, round));
        if (earlier) return { status: "landed", receipt: earlier };
        continue;
      }
      freeAt = head.number;
      isQueued = mined < draft.nonce;

      const isPricedOut = isTooCheap(answer) || head.baseFee > offer.fees.maxFeePerGas;
      const hasWaited = performance.now() - offer.at > bumpAfterMs;
      // With no new block, or behind another nonce, it was not passed over, and a higher fee would buy nothing.
      if (!isPricedOut && !(hasWaited && head.number > offer.block && !isQueued)) continue;
      const market = marketAfter(answer, offer.fees, { ...head, tip: await getTip(connection) });
      const fees = bumpedFees(offer.fees, market, draft.ceiling);
      if (fees) offer = await offerAt(fees, head.number);
      else if (out.size === 0) return { status: "refused", answer };
      else if (isPricedOut && hasWaited) return { status: "pending", hashes: [...out], cause: "ceiling" };
    } catch (error) {
      // Once it may be on its way, giving up would invite a second send.
      if (out.size === 0) throw error;
      await sleep(pauseMs(round * LOOKS_A_ROUND));
    }
  }
  return {
    status: "pending",
    hashes: [...(out.size > 0 ? out : signed)],
    cause: isQueued ? "queued" : "unknown",
  };
}

/**
 * A failure that is not a plain refusal may hide a broadcast, and a gateway that repeats calls can report this
 * very transaction as the nonce's taker.
 */
async function mayBeOut(connection: Connection, { status }: Broadcast, hash: Hash): Promise<boolean> {
  if (status !== "nonce-contested") return ["accepted", "failed", "nonce-used"].includes(status);
  return request(connection, "eth_getTransactionByHash", [hash]).then(Boolean, () => true);
}

const pauseMs = (looks: number): number => backoffMs(looks, { firstMs: 5, maxMs: 1_000 });

async function pollReceipt(
  connection: Connection,
  hash: Hash,
  round: number,
): Promise<TransactionReceipt | undefined> {
  for (let look = 0; look < LOOKS_A_ROUND; look++) {
    const receipt = await request(connection, "eth_getTransactionReceipt", [hash]);
    if (receipt) {
      noteBlock(connection, Number(receipt.blockNumber));
      return formatTransactionReceipt(receipt);
    }
    await sleep(pauseMs(round * LOOKS_A_ROUND + look));
  }
  return undefined;
}

/** The transaction that used the nonce. Only a block can say: a backend that lags has no receipt for ours either. */
async function findTaker(
  connection: Connection,
  { from, nonce, freeAt }: Draft,
  head: number,
): Promise<Hash | undefined> {
  for (let number = head; number > freeAt; number--) {
    const block = await request(connection, "eth_getBlockByNumber", [numberToHex(number), true]);
    for (const it of block?.transactions ?? []) {
      if (typeof it === "string" || Number(it.nonce) !== nonce || !isAddressEqual(it.from, from)) continue;
      noteBlock(connection, number);
      return it.hash;
    }
  }
  return undefined;
}
