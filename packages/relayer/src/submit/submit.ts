import { createLocks } from "@quorate/host";
import { describeError, type RelayTrouble, singleFlight } from "@quorate/protocol";
import { type Market, openingFees } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { type Context, describeCeiling, describeUnfunded, getMarket } from "../context.ts";
import type { Slot } from "../pending/journal.ts";
import { countTransactions } from "../pending/track.ts";
import { agentOf, idOf, type Outcome, type Relay, subjectOf, type Task } from "../task.ts";
import type { Call } from "./validate.ts";

/** What the chain says of the relayer's account, and of gas. */
type Quote = { nonce: number; balance: bigint; market: Market };

const rivalPending: Outcome = {
  status: "waiting",
  reason: "A transaction for this task is already pending.",
};

/** Takes a task as far as its first broadcast: one round of reads, the journal, and the broadcast itself. */
export function createRelay(context: Context): Relay {
  const { connection, address, limits, journal, broadcaster, spending, reverts, validate, log } = context;
  const withLock = createLocks<"nonce">();
  const underway = new Map<Hash, Promise<Outcome>>();
  const quoting = new Map<"quote", Promise<Quote>>();

  function wait(reason: string, trouble?: RelayTrouble): Outcome {
    context.sayWaiting(reason);
    return { status: "waiting", reason, ...(trouble && { trouble }) };
  }

  /** Tasks that arrive together share one. */
  const getQuote = (): Promise<Quote> =>
    singleFlight(quoting, "quote", async () => {
      const [nonce, balance, market] = await Promise.all([
        context.blocks.refresh().then(({ latest }) => countTransactions(context, latest)),
        connection.client.getBalance({ address }),
        getMarket(context),
      ]);
      return { nonce, balance, market };
    });

  /** A rival from `validatedAt` on counts even if it is mined, because the task was validated without it. */
  function hasRival(task: Task, validatedAt: number): boolean {
    const subject = subjectOf(task);
    return journal
      .slots()
      .some(
        (slot) =>
          (slot.usedAt === undefined || slot.nonce >= validatedAt) &&
          slot.task &&
          subjectOf(slot.task) === subject,
      );
  }

  /** Members offer a task until it has its confirmations, and it need not be checked again meanwhile. */
  async function isLanding(task: Task): Promise<boolean> {
    const { landed } = await context.blocks.current();
    const [subject, isReverted] = [subjectOf(task), reverts.has(task)];
    const isMined = ({ usedAt = 0, task: sent }: Slot): boolean =>
      usedAt > landed.number && sent !== undefined && subjectOf(sent) === subject;
    return !isReverted && journal.slots().some(isMined);
  }

  /** While the RPC will not take one nonce, a later one could not be mined, and would only go stale. */
  function findStuckNonce(): string | undefined {
    for (const { nonce } of journal.pending()) {
      const answer = broadcaster.deliveryOf(nonce)?.answer;
      if (answer?.status === "unfunded") return describeUnfunded(address);
      if (answer?.status === "failed") return `The RPC is not taking transactions: ${answer.reason}`;
    }
    return undefined;
  }

  async function pay(task: Task, call: Call, quote: Quote): Promise<Outcome> {
    const stuck = findStuckNonce();
    if (stuck) return wait(stuck, stuck === describeUnfunded(address) ? "no-gas" : undefined);
    const fees = openingFees(quote.market, limits.feeCeiling);
    if (!fees) return wait(describeCeiling(limits.feeCeiling), "fees");
    if (quote.balance < BigInt(call.gas) * fees.maxFeePerGas)
      return wait(describeUnfunded(address), "no-gas");

    const nonce = Math.max(quote.nonce, journal.nextNonce());
    const overCap = await spending.reserve({ nonce, task, call, fees });
    if (overCap) return wait(overCap, "cap");
    const hash = await broadcaster.send({ nonce, task, call, fees });
    log.debug({ kind: task.kind, agentId: agentOf(task), nonce, hash }, "transaction sent");
    return { status: "sent", hash };
  }

  async function submit(task: Task): Promise<Outcome> {
    const validatedAt = journal.nextNonce();
    if (await isLanding(task)) return rivalPending;
    if (hasRival(task, validatedAt)) return rivalPending;
    if (reverts.isBackingOff(task))
      return {
        status: "waiting",
        reason: "The task's last transaction failed, so the relayer is backing off.",
      };
    const overCap = await spending.lastRefusal(task);
    if (overCap) return wait(overCap, "cap");

    const alone = reverts.has(task) || spending.wasRefused(task);
    const [validated, quote] = await Promise.all([validate(task, { alone }), getQuote()]);
    if (validated.status !== "ready") return validated;
    return withLock("nonce", async () =>
      hasRival(task, validatedAt) ? rivalPending : pay(task, validated.call, quote),
    );
  }

  // Every member offers the same certificate at once.
  return (task) =>
    singleFlight(underway, idOf(task), () => submit(task).catch((error) => wait(describeError(error))));
}
