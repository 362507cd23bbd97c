import { createNotifier, type Logger, type Notifier } from "@quorate/host";
import { type BroadcastStatus, describeError } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { type BlockWatcher, broadcast as send } from "@quorate/sdk/internal";
import { type Hash, type Hex, keccak256, type LocalAccount } from "viem";
import type { Journal, Slot } from "./journal.ts";

/** What the RPC made of a transaction. Even one that `failed` may have reached the network. */
export type Broadcast =
  | { status: "accepted" }
  | { status: "nonce-used" | "underpriced" | "unfunded" | "failed"; reason: string };

/** The relayer's key is its own, so whatever contests a nonce is its own earlier offer, and is outbid. */
export const statuses: Record<BroadcastStatus, Broadcast["status"]> = {
  accepted: "accepted",
  "nonce-used": "nonce-used",
  "nonce-contested": "underpriced",
  "below-base-fee": "underpriced",
  underpriced: "underpriced",
  unfunded: "unfunded",
  "nonce-gap": "failed",
  invalid: "failed",
  failed: "failed",
};

export async function broadcast(connection: Connection, signed: Hex): Promise<Broadcast> {
  const answer = await send(connection, signed);
  const status = statuses[answer.status];
  return status === "accepted" ? { status } : { status, reason: describeError(answer.cause) };
}

/** How a pending slot's broadcasts have gone since this process started. Times are `performance.now()`. */
export type Delivery = {
  answer: Broadcast;
  /** When the RPC last answered, and when it began to answer with this status. */
  at: number;
  since: number;
  /** The latest block at the last broadcast. */
  block: Hash;
  /** The latest block in which the slot was looked at. */
  checked: Hash;
};

/** A transaction that has waited this long is stuck, and is looked at no more often than the idle chain. */
const EXPECTED_MS = 300_000;

export type Draft = Pick<Slot, "nonce" | "task" | "call" | "fees">;

/** The one way in which a transaction leaves the relayer. */
export type Broadcaster = {
  /** Notified after each broadcast. */
  notifier: Notifier;
  /** Signs, writes to the journal, and only then broadcasts. It replaces what `earlier` holds. */
  send(draft: Draft, earlier?: Slot): Promise<Hash>;
  /** Broadcasts a slot's newest transaction again. */
  resend(slot: Slot): Promise<void>;
  isSending(nonce: number): boolean;
  /** Whether a transaction that the RPC has lately taken is waiting for its block. */
  expectsBlock(): boolean;
  deliveryOf(nonce: number): Delivery | undefined;
  /** Whether `block` is one that the slot has not been looked at in. It is from now on. */
  isNewBlock(nonce: number, block: Hash): boolean;
  forget(nonce: number): void;
};

export function createBroadcaster(options: {
  connection: Connection;
  account: LocalAccount;
  journal: Journal;
  blocks: BlockWatcher;
  log: Logger;
}): Broadcaster {
  const { connection, account, journal, blocks, log } = options;
  const { chainId } = connection.deployment;
  const deliveries = new Map<number, Delivery>();
  const sending = new Set<number>();
  const notifier = createNotifier();

  async function resend({ nonce, signed }: Slot): Promise<void> {
    const { latest } = await blocks.current();
    const answer = await broadcast(connection, signed);
    blocks.hurry();

    const at = performance.now();
    const last = deliveries.get(nonce);
    const isSame = last?.answer.status === answer.status;
    deliveries.set(nonce, {
      answer,
      at,
      since: isSame ? last.since : at,
      block: latest.hash,
      checked: latest.hash,
    });
    if (answer.status !== "accepted" && !isSame)
      log.warn({ nonce, ...answer }, "the RPC refused a transaction");
  }

  return {
    notifier,
    resend,
    async send(draft, earlier) {
      const { nonce, call, fees } = draft;
      sending.add(nonce);
      try {
        const signed = await account.signTransaction({
          type: "eip1559",
          chainId,
          nonce,
          ...call,
          gas: BigInt(call.gas),
          ...fees,
        });
        const hash = keccak256(signed);
        const slot: Slot = { version: 1, ...draft, signed, hashes: [...(earlier?.hashes ?? []), hash] };
        await journal.write(slot);
        await resend(slot);
        return hash;
      } finally {
        sending.delete(nonce);
        notifier.notify();
      }
    },
    expectsBlock: () =>
      deliveries
        .values()
        .some(({ answer, since }) => answer.status === "accepted" && performance.now() - since < EXPECTED_MS),
    isSending: (nonce) => sending.has(nonce),
    deliveryOf: (nonce) => deliveries.get(nonce),
    isNewBlock(nonce, block) {
      const delivery = deliveries.get(nonce);
      if (!delivery || delivery.checked === block) return false;
      delivery.checked = block;
      return true;
    },
    forget: (nonce) => void deliveries.delete(nonce),
  };
}
