import {
  backoffMs,
  classifyBroadcast,
  describeError,
  isQuorateError,
  QuorateError,
  sleep,
} from "@quorate/protocol";
import type {
  Account,
  Address,
  Chain,
  Hex,
  PublicClient,
  TransactionReceipt,
  Transport,
  WalletClient,
} from "viem";
import { waitForSuccess } from "./receipt.ts";

export type Wallet = WalletClient<Transport, Chain | undefined, Account>;

/** A transaction whose effect can be read from the chain, so that it is sent only if it is needed. */
export type Task = {
  /** Completes "Cannot …". */
  description: string;
  to?: Address;
  data: Hex;
  /** `behind` means that the RPC has yet to see an earlier task. */
  look(): Promise<"done" | "due" | "behind">;
  beforeSend?(nonce: number): void | Promise<void>;
};

export type Sender = {
  /** Resolves once none of the account's transactions waits to be mined, with its next nonce. */
  settle(): Promise<number>;
  /** Gives the receipt, or `undefined` if the task had been done already. */
  run(task: Task): Promise<TransactionReceipt | undefined>;
};

const ATTEMPTS = 40;
const SETTLE_MS = 600_000;

const backOff = (attempt: number): Promise<void> =>
  sleep(backoffMs(attempt, { firstMs: 5, maxMs: 3_000, factor: 1.5 }));

export function createSender(options: {
  client: PublicClient;
  wallet: Wallet;
  coin: string;
  onWait(nonce: number): void;
  onSent(task: Task, receipt: TransactionReceipt): void | Promise<void>;
}): Sender {
  const { client, wallet, coin, onWait, onSent } = options;
  const { address } = wallet.account;
  // No nonce below this is free, whatever an RPC that lags may say.
  let floor = 0;

  // What waits may be an interrupted run's last transaction, which must not be sent a second time.
  async function settle(): Promise<number> {
    const end = performance.now() + SETTLE_MS;
    for (let looks = 0; ; looks++) {
      const [pending, mined] = await Promise.all([
        client.getTransactionCount({ address, blockTag: "pending" }),
        client.getTransactionCount({ address, blockTag: "latest" }),
      ]);
      floor = Math.max(floor, mined);
      if (pending <= floor) return floor;
      if (looks === 0) onWait(floor);
      if (performance.now() > end) {
        throw new QuorateError(
          "timeout",
          `The transaction of ${address} with nonce ${floor} is stuck. Replace it from a wallet with a higher fee, and deploy again.`,
        );
      }
      await backOff(looks);
    }
  }

  async function land(task: Task): Promise<TransactionReceipt | undefined> {
    for (let attempt = 0; attempt < ATTEMPTS; await backOff(attempt++)) {
      // In this order, a transaction that lands in between has taken the nonce, and is seen next time.
      const nonce = await settle();
      const state = await task.look();
      if (state === "done") return undefined;
      if (state === "behind") continue;

      await task.beforeSend?.(nonce);
      const { to, data } = task;
      // The wallet would estimate on whichever backend it met, and one that lags lacks the last task.
      const gas = BigInt(
        await client.request({ method: "eth_estimateGas", params: [{ from: address, to, data }] }),
      );
      const hash = await wallet
        .sendTransaction({ chain: wallet.chain ?? null, nonce, to, data, gas })
        .catch((error) => {
          const status = classifyBroadcast(describeError(error));
          if (status === "nonce-used") floor = nonce + 1;
          else if (!["accepted", "nonce-contested", "nonce-gap"].includes(status)) throw error;
        });
      if (!hash) continue;
      const receipt = await waitForSuccess(client, hash);
      floor = nonce + 1;
      return receipt;
    }
    throw new QuorateError(
      "unavailable",
      `Cannot ${task.description}: the RPC lags behind the chain, or something else keeps sending from ${address}. Deploy again to resume.`,
    );
  }

  function explain({ description }: Task, error: unknown): QuorateError {
    if (isQuorateError(error)) return error;
    const reason = describeError(error);
    return classifyBroadcast(reason) === "unfunded"
      ? new QuorateError(
          "insufficient_funds",
          `${address} cannot pay to ${description}. Send it ${coin}, and deploy again to resume.`,
        )
      : new QuorateError("unavailable", `Cannot ${description} (${reason}). Deploy again to resume.`);
  }

  return {
    settle,
    async run(task) {
      const receipt = await land(task).catch((error) => Promise.reject(explain(task, error)));
      if (receipt) await onSent(task, receipt);
      return receipt;
    },
  };
}
