// One sale: check the payment, get the answer, settle, and only then hand the answer over.
import { randomUUID } from "node:crypto";
import { createLocks } from "@quorate/host";
import {
  createCache,
  describeError,
  hashJson,
  isQuorateError,
  memo,
  QuorateError,
  type SignedTransfer,
  sessionOf,
  transferIdOf,
} from "@quorate/protocol";
import { createReceipt, getPin, signRequest } from "@quorate/sdk";
import { timeAfter } from "@quorate/sdk/internal";
import type { Address, Hash } from "viem";
import type { Gateway, GatewayOptions } from "../gateway/gateway.ts";
import { answerTask, KEPT_SECONDS, type Task, type Tasks } from "../gateway/tasks.ts";
import type { Offer, Order, Sale } from "./order.ts";
import { collect, facilitatorSettler, getStanding, relayerSettler, type Settler } from "./settlement.ts";
import { getTokenDomain, isAuthorized, isSpent, type TokenDomain, wouldPay } from "./token.ts";
import { paymentRequired, readPayment, settledHeaders } from "./x402.ts";

const MAX_QUESTION = 16_000;
const MAX_SALES_AT_ONCE = 32;
/** A payment must outlast its request by the time that settling takes. */
const SECONDS = { toAnswer: { least: 15, most: 240 }, toSettle: 30 };

const REPEAT = "Repeat this message with a new payment: it is one request, and only one payment is taken.";

type Payment = NonNullable<Task["payment"]>;

/** One call's sale. `demand` makes the 402 that asks for another payment. */
type Deal = {
  offer: Offer;
  order: Order;
  domain: TokenDomain;
  settler: Settler;
  demand(why: string): Error;
};

export function createSeller(options: GatewayOptions & { tasks: Tasks }): Gateway["sell"] {
  const { tasks, log, facilitator, settle } = options;
  const settler = facilitator ? facilitatorSettler(facilitator, log) : settle && relayerSettler(settle, log);
  const domains = createCache<Promise<TokenDomain>>(256, 600_000);
  // One at a time, or a payer's one balance would pass the check for any number of questions.
  const inTurn = createLocks<string>();
  let underway = 0;

  /** A cause may quote the node's RPC or its models, so it goes only to the log. */
  function hide(error: unknown, words: string): never {
    log.warn({ reason: describeError(error) }, "a sale failed");
    throw new QuorateError(isQuorateError(error) ? error.code : "internal", words);
  }

  async function answer(
    { offer }: Deal,
    task: Task,
    isNew: boolean,
  ): Promise<Pick<Sale, "interaction" | "receipt">> {
    try {
      const interaction = await answerTask(tasks, offer, task, { isNew });
      return { interaction, receipt: await createReceipt(offer.connection, offer.nodes, interaction) };
    } catch (error) {
      const next = typeof task.ending === "object" ? "Send a new message later." : REPEAT;
      return hide(error, `${offer.agent.name} gave no answer, and this call was not charged. ${next}`);
    }
  }

  async function charge(
    { offer, order, domain, settler, demand }: Deal,
    task: Task,
    payment: Payment,
  ): Promise<Hash> {
    if (payment.txHash) return payment.txHash;
    if (order.call.signal.aborted)
      throw new QuorateError("timeout", "The caller hung up, and was not charged.");
    await tasks.save({ ...task, payment });
    const unknown = `The payment is not on chain yet, and may still be taken. ${REPEAT}`;
    const due = {
      connection: offer.connection,
      agentId: offer.agent.agentId,
      domain,
      transfer: payment.transfer,
    };
    const end = await collect(settler, due, payment.fromBlock).catch((error) => hide(error, unknown));
    if (end.status === "paid") return end.txHash;
    if (end.status === "open") throw new QuorateError("timeout", unknown, { outcome: "may-still" });
    throw demand(`The payment could not be settled, so the answer is held back. ${REPEAT}`);
  }

  /** The payment that an earlier call left, unless it can never pay. No other is taken while it can. */
  async function standingPayment({ offer }: Deal, task: Task | undefined): Promise<Payment | undefined> {
    if (!task?.payment) return undefined;
    const standing = await getStanding(offer.connection, task.payment);
    if (standing.status === "paid") return { ...task.payment, txHash: standing.txHash };
    if (standing.status === "open") return task.payment;
    delete task.payment;
    await tasks.save(task);
    return undefined;
  }

  /** A context leaves a session that holds an unpaid answer, or one paid question could have it repeated. */
  async function sessionFor(agentId: number, payer: Address, contextId: string): Promise<string> {
    for (let left = 0; ; left++) {
      const name = `paid-${hashJson("paid-context", [payer, contextId, left]).slice(2, 34)}`;
      if (!(await tasks.holdsUnpaid(sessionOf(agentId, name)))) return name;
    }
  }

  async function sell(deal: Deal, transfer: SignedTransfer): Promise<Sale> {
    const { offer, order, domain, settler, demand } = deal;
    const { connection, nodes } = offer;
    const { agentId } = offer.agent;
    const pin = await getPin(connection);
    // A payment that has left this node is public, so it no longer shows who is calling.
    if (
      (await tasks.find("payment", transferIdOf(transfer))) ||
      (await isSpent(connection, transfer, pin.hash))
    )
      throw demand(`That payment was used before. ${REPEAT}`);
    const left = Number(transfer.validBefore) - timeAfter(pin) - SECONDS.toSettle;
    if (left < SECONDS.toAnswer.least)
      throw demand("That payment expires too soon. Make it last five minutes.");
    if (left + SECONDS.toSettle > KEPT_SECONDS)
      throw demand("That payment lasts over 30 days. Make it last five minutes.");

    const payer = transfer.from;
    const key = hashJson("paid-task", [agentId, payer, order.sameness]);
    const found = await tasks.find("key", key);
    const earlier = found && order.isRepeatOf(found) ? found : undefined;
    const standing = await standingPayment(deal, earlier);
    if (!standing) {
      if (!(await wouldPay(connection, transfer, pin.hash)))
        throw demand(`The token transfer for that payment would revert. Check the balance of ${payer}.`);
      if (!(await settler.wouldTake({ connection, agentId, domain, transfer })))
        throw demand("The node's facilitator refused that payment. Pay from another wallet.");
    }

    const { text, contextId } = order;
    const deadlineSeconds = Math.min(left, SECONDS.toAnswer.most);
    const task: Task = earlier ?? {
      version: 1,
      id: randomUUID(),
      key,
      contextId,
      request: await signRequest(connection, nodes.signer, {
        agentId,
        text,
        payer,
        session: await sessionFor(agentId, payer, contextId),
        deadlineSeconds,
      }),
    };
    if (!earlier) await tasks.save(task);
    const answered = await answer(deal, task, !earlier);

    const payment = standing ?? { transfer, fromBlock: pin.number };
    const txHash = await charge(deal, task, payment);
    const sold = {
      ...task,
      payment: { ...payment, txHash },
      isTold: task.isTold || !order.call.signal.aborted,
    };
    // The payer has paid, and gets the answer whatever becomes of this note.
    await tasks
      .save(sold)
      .catch((error) => log.warn({ reason: describeError(error) }, "a sale could not be stored"));
    return { task: sold, ...answered, headers: settledHeaders(connection, payment.transfer, txHash) };
  }

  return async (offer, order) => {
    const { connection, agent, price } = offer;
    if (!settler) {
      const fix = "Its operator can name a facilitator, or run a relayer in it.";
      throw new QuorateError("unavailable", `This node cannot settle payments. ${fix}`);
    }
    if (order.text.length > MAX_QUESTION)
      throw new QuorateError("too_large", "A paid question is over 16,000 characters. Ask a shorter one.");
    const domain = await memo(domains, price.asset, () => getTokenDomain(connection, price.asset));
    const demand = (why: string): Error => paymentRequired(offer, { url: order.url, domain }, why);

    const header = order.call.headers.get("payment-signature");
    if (!header) throw demand(`${agent.name} answers for a price. Pay it over x402.`);
    const transfer = readPayment(connection, header);
    if (transfer?.asset !== price.asset || transfer.to !== agent.account || transfer.value !== price.amount)
      throw demand("That is not a payment of the price into the agent's account. Pay exactly what is asked.");
    if (!(await isAuthorized(connection, domain, transfer)))
      throw demand(`That payment was not signed by ${transfer.from}. Sign it for this token and chain.`);

    if (underway >= MAX_SALES_AT_ONCE)
      throw new QuorateError(
        "rate_limited",
        "Too many paid questions are waiting. You were not charged. Try again.",
      );
    underway++;
    return inTurn(transfer.from, () => sell({ offer, order, domain, settler, demand }, transfer)).finally(
      () => underway--,
    );
  };
}
