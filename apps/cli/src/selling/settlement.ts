// Gets a payment on chain. Only the chain is believed on whether it paid.
import type { Logger } from "@quorate/host";
import type { RunningNode } from "@quorate/node";
import { backoffMs, describeError, QuorateError, type SignedTransfer, sleep } from "@quorate/protocol";
import { type Connection, getPin } from "@quorate/sdk";
import { retryUntilWhole } from "@quorate/sdk/internal";
import { HTTPFacilitatorClient } from "@x402/core/http";
import { SettleError, VerifyError } from "@x402/core/types";
import type { Hash } from "viem";
import type { Task } from "../gateway/tasks.ts";
import { findPayment, isSpent, type TokenDomain } from "./token.ts";
import { facilitatorArguments } from "./x402.ts";

type Due = { connection: Connection; agentId: number; domain: TokenDomain; transfer: SignedTransfer };

export type Settler = {
  wouldTake(due: Due): Promise<boolean>;
  /** `sent` is also for one that may have been. A `busy` settler is asked again. */
  send(due: Due): Promise<"sent" | "busy" | "refused">;
};

/** A `void` payment has expired, or its nonce went to something else, so it can never pay. */
export type Standing = { status: "paid"; txHash: Hash } | { status: "open" | "void" };

const SETTLE_TIMEOUT_MS = 90_000;

export function facilitatorSettler(url: string, log: Logger): Settler {
  const client = new HTTPFacilitatorClient({ url });
  const warn = (reason: unknown): void =>
    log.warn({ reason: describeError(reason) }, "the facilitator failed to settle a payment");
  return {
    async wouldTake({ connection, domain, transfer }) {
      try {
        const { isValid, invalidReason } = await client.verify(
          ...facilitatorArguments(connection, domain, transfer),
        );
        if (!isValid) warn(invalidReason);
        return isValid;
      } catch (error) {
        warn(error);
        if (error instanceof VerifyError) return false;
        throw new QuorateError(
          "unavailable",
          "The node's facilitator does not answer. You were not charged. Try again.",
        );
      }
    },
    async send({ connection, domain, transfer }) {
      const { success, transaction, errorReason } = await client
        .settle(...facilitatorArguments(connection, domain, transfer))
        .catch((error) => ({
          success: false,
          transaction: error instanceof SettleError ? error.transaction : "unknown",
          errorReason: describeError(error),
        }));
      if (!success) warn(errorReason);
      return success || transaction ? "sent" : "refused";
    },
  };
}

export function relayerSettler(settle: NonNullable<RunningNode["settle"]>, log: Logger): Settler {
  return {
    wouldTake: async () => true,
    async send({ agentId, transfer }) {
      const outcome = await settle(agentId, transfer);
      if (outcome.status === "sent") return "sent";
      if (outcome.status === "waiting" && !outcome.trouble) return "busy";
      log.warn({ agentId, reason: outcome.reason }, "the relayer failed to settle a payment");
      return "refused";
    },
  };
}

export async function getStanding(
  connection: Connection,
  { transfer, fromBlock, txHash: known }: NonNullable<Task["payment"]>,
): Promise<Standing> {
  if (known) return { status: "paid", txHash: known };
  const { hash, number, timestamp } = await getPin(connection);
  if (!(await isSpent(connection, transfer, hash)))
    return { status: timestamp < transfer.validBefore ? "open" : "void" };
  const txHash = await retryUntilWhole(
    () => findPayment(connection, transfer, { fromBlock, toBlock: number }),
    Boolean,
  );
  return txHash ? { status: "paid", txHash } : { status: "void" };
}

/** Has a payment sent, and waits for it. Anyone may have sent it first, so a refusal is checked on chain too. */
export async function collect(
  settler: Settler,
  due: Due,
  fromBlock: number,
): Promise<Standing | { status: "refused" }> {
  const giveUpAt = Date.now() + SETTLE_TIMEOUT_MS;
  let said = await settler.send(due);
  for (let tries = 0; ; tries++) {
    const standing = await getStanding(due.connection, { transfer: due.transfer, fromBlock });
    if (standing.status !== "open" || Date.now() > giveUpAt) return standing;
    if (said === "refused") return { status: "refused" };
    await sleep(backoffMs(tries, { firstMs: 100 }));
    if (said === "busy") said = await settler.send(due);
  }
}
