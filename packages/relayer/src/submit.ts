import { createLocks } from "@quorate/host";
import { describeError, type RelayTrouble } from "@quorate/protocol";
import { type Market, openingFees } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { type Context, describeUnfunded } from "./context.ts";
import { describeCeiling, getMarket } from "./fees.ts";
import type { Slot } from "./journal.ts";
import { agentOf, idOf, type Outcome, type Relay, subjectOf, type Task } from "./task.ts";
import { countTransactions } from "./track.ts";
import type { Call } from "./vet.ts";

/** What the chain says of the relayer's account, and of gas. */
type Quote = { nonce: number; balance: bigint; market: Market };

const rivalPending: Outcome = { status: "waiting", reason: "A transaction for it is on its way." };

/** Takes a task as far as its first broadcast: one round of reads, the journal, and the broadcast itself. */
export function createRelay(context: Context): Relay {
  const { connection, address, limits, journal, outbox, spending, strikes, vet, log } = context;
  const inTurn = createLocks<"nonce">();
  const underway = new Map<Hash, Promise<Outcome>>();
  let quoting: Promise<Quote> | undefined;

  function wait(reason: string, trouble?: RelayTrouble): Outcome {
    context.sayWaiting(reason);
    return { status: "waiting", reason, ...(trouble && { trouble }) };
  }

  /** Tasks that arrive together share one. */
  function getQuote(): Promise<Quote> {
    const { client } = connection;
    quoting ??= Promise.all([
      context.blocks.refresh().then(({ latest }) => countTransactions(context, latest)),
      client.getBalance({ address }),
      getMarket(context),
    ])
      .then(([nonce, balance, market]) => ({ nonce, balance, market }))
      .finally(() => {
        quoting = undefined;
      });
    return quoting;
  }

  /** A rival from `vettedAt` on counts even if it is mined, because the task was vetted without it. */
  function hasRival(task: Task, vettedAt: number): boolean {
    const subject = subjectOf(task);
    return journal
      .slots()
      .some(
        (slot) =>
          (slot.usedAt === undefined || slot.nonce >= vettedAt) &&
          slot.task &&
          subjectOf(slot.task) === subject,
      );
  }

  /** Members offer a task until it has its confirmations, and it need not be checked again meanwhile. */
  async function isLanding(task: Task): Promise<boolean> {
    const { landed } = await context.blocks.current();
    const [subject, isReverted] = [subjectOf(task), strikes.has(task)];
    const isMined = ({ usedAt = 0, task: sent }: Slot): boolean =>
      usedAt > landed.number && sent !== undefined && subjectOf(sent) === subject;
    return !isReverted && journal.slots().some(isMined);
  }

  /** While the RPC will not take one nonce, a later one could not be mined, and would only go stale. */
  function findJam(): string | undefined {
    for (const { nonce } of journal.pending()) {
      const answer = outbox.deliveryOf(nonce)?.answer;
      if (answer?.status === "unfunded") return describeUnfunded(address);
      if (answer?.status === "failed") return `The RPC is not taking transactions: ${answer.reason}`;
    }
    return undefined;
  }

  async function pay(task: Task, call: Call, quote: Quote): Promise<Outcome> {
    const jam = findJam();
    if (jam) return wait(jam, jam === describeUnfunded(address) ? "no-gas" : undefined);
    const fees = openingFees(quote.market, limits.feeCeiling);
    if (!fees) return wait(describeCeiling(limits.feeCeiling), "fees");
    if (quote.balance < BigInt(call.gas) * fees.maxFeePerGas)
      return wait(describeUnfunded(address), "no-gas");

    const nonce = Math.max(quote.nonce, journal.nextNonce());
    const overCap = await spending.reserve({ nonce, task, call, fees });
    if (overCap) return wait(overCap, "cap");
    const hash = await outbox.send({ nonce, task, call, fees });
    log.debug({ kind: task.kind, agentId: agentOf(task), nonce, hash }, "transaction sent");
    return { status: "sent", hash };
  }

  async function submit(task: Task): Promise<Outcome> {
    const vettedAt = journal.nextNonce();
    if (await isLanding(task)) return rivalPending;
    if (hasRival(task, vettedAt)) return rivalPending;
    if (strikes.isResting(task)) return { status: "waiting", reason: "Its last transaction failed." };
    const overCap = await spending.lastRefusal(task);
    if (overCap) return wait(overCap, "cap");

    const alone = strikes.has(task) || spending.wasRefused(task);
    const [vetted, quote] = await Promise.all([vet(task, { alone }), getQuote()]);
    if (vetted.status !== "ready") return vetted;
    return inTurn("nonce", async () =>
      hasRival(task, vettedAt) ? rivalPending : pay(task, vetted.call, quote),
    );
  }

  // Every member offers the same certificate at once.
  return (task) => {
    const id = idOf(task);
    const outcome =
      underway.get(id) ??
      submit(task)
        .catch((error) => wait(describeError(error)))
        .finally(() => underway.delete(id));
    underway.set(id, outcome);
    return outcome;
  };
}
