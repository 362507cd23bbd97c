import type { Pin } from "@quorate/protocol";
import { bumpedFees, openingFees } from "@quorate/sdk/internal";
import { type Context, describeCeiling, describeUnfunded, getMarket } from "../context.ts";
import type { Call } from "../submit/validate.ts";
import { agentOf } from "../task.ts";
import type { Delivery } from "./broadcaster.ts";
import type { Slot } from "./journal.ts";

/** What a pending slot needs next. */
type Need = "nothing" | "resend" | "bump" | "give-up";

const RESEND_MS = 200;

/** After this many bump intervals of failed broadcasts, the fault may lie with the transaction itself. */
const MAX_FAILED_INTERVALS = 5;

const TRANSFER_GAS = 21_000;

/** When a slot next needs a broadcast. The longer the RPC has refused it, the longer the pauses. */
export function dueAt(delivery: Delivery | undefined, bumpAfterMs: number): number {
  if (!delivery) return 0;
  const { answer, at, since } = delivery;
  if (answer.status === "accepted") return at + bumpAfterMs;
  return at + Math.min(Math.max((at - since) / 4, RESEND_MS), bumpAfterMs);
}

function needOf(delivery: Delivery | undefined, latest: Pin, bumpAfterMs: number): Need {
  const now = performance.now();
  if (now < dueAt(delivery, bumpAfterMs)) return "nothing";
  switch (delivery?.answer.status) {
    case "accepted":
      // With no new block it was not passed over, and a higher fee would buy nothing.
      return delivery.block === latest.hash ? "resend" : "bump";
    case "underpriced":
      return "bump";
    case "failed":
      return now - delivery.since > MAX_FAILED_INTERVALS * bumpAfterMs ? "give-up" : "resend";
    default:
      return "resend";
  }
}

/** Moves a pending slot along. Its task is validated again before each broadcast, and after each block. */
export async function advance(context: Context, slot: Slot, latest: Pin): Promise<void> {
  const { address, limits, broadcaster, reverts, validate } = context;
  const { nonce, task } = slot;
  if (broadcaster.isSending(nonce)) return;
  const delivery = broadcaster.deliveryOf(nonce);
  const need = needOf(delivery, latest, limits.bumpAfterMs);
  if (need === "nothing" && !broadcaster.isNewBlock(nonce, latest.hash)) return;
  if (delivery?.answer.status === "unfunded") context.sayWaiting(describeUnfunded(address));

  if (task) {
    if (need === "give-up") {
      reverts.add(task);
      return cancel(context, slot, "The RPC keeps refusing the transaction.");
    }
    const validated = await validate(task, {
      alone: reverts.has(task) || context.spending.wasRefused(task),
      latest,
    });
    if (validated.status === "ready") {
      const { call } = validated;
      if (call.data !== slot.call.data && (await replace(context, slot, { task, call }))) return;
    } else if (!followsOwnAgent(context, slot)) {
      return cancel(context, slot, validated.reason);
    }
  }
  if (need === "bump") await bumpFees(context, slot);
  else if (need !== "nothing") await broadcaster.resend(slot);
}

/** Nonce recovery: the journal has nothing for the next nonce, and later ones are stuck behind it. */
export async function fillNonceGap(context: Context, count: number): Promise<void> {
  const { journal, broadcaster, limits, log } = context;
  const next = journal.slots().find(({ nonce }) => nonce >= count);
  if (!next || next.nonce === count) return;
  // An RPC that is a block behind shows a gap too, so wait until the transaction behind it is overdue.
  const delivery = broadcaster.deliveryOf(next.nonce);
  if (!delivery || performance.now() - delivery.since < limits.bumpAfterMs) return;

  const fees = openingFees(await getMarket(context), limits.feeCeiling);
  if (!fees) return context.sayWaiting(describeCeiling(limits.feeCeiling));
  log.warn({ nonce: count }, "filling a nonce gap with an empty transaction");
  await broadcaster.send({ nonce: count, call: await emptyCall(context), fees });
}

/** After a reorg a task may stand on an earlier one that is pending too, and cannot be judged without it. */
function followsOwnAgent({ journal }: Context, { nonce, task }: Slot): boolean {
  return journal
    .pending()
    .some((slot) => slot.nonce < nonce && slot.task && task && agentOf(slot.task) === agentOf(task));
}

async function bumpFees(context: Context, slot: Slot): Promise<void> {
  const { limits, broadcaster, log } = context;
  const { nonce, task, call } = slot;
  const fees = bumpedFees(slot.fees, await getMarket(context), limits.feeCeiling);
  const overCap = fees && (await context.spending.reserve({ nonce, task, call, fees }));
  if (!fees || overCap) {
    context.sayWaiting(overCap ?? describeCeiling(limits.feeCeiling));
    return broadcaster.resend(slot);
  }
  const hash = await broadcaster.send({ nonce, task, call, fees }, slot);
  log.info(
    { nonce, hash, maxFeePerGas: String(fees.maxFeePerGas) },
    "raised the fees of a pending transaction",
  );
}

/** A signed transaction cannot be called back, but an empty one can take its nonce. */
async function cancel(context: Context, slot: Slot, reason: string): Promise<void> {
  const { connection, address, log } = context;
  // A task also stops being worth gas when its own transaction is mined.
  if ((await connection.client.getTransactionCount({ address })) > slot.nonce) return;
  log.info({ nonce: slot.nonce, reason }, "cancelling a transaction");
  await replace(context, slot, { call: await emptyCall(context) });
}

/**
 * Says whether it could, since a call that needs more gas must fit the caps. At the ceiling the fees stay, and the
 * new call goes through once the old has left the RPC's pool.
 */
async function replace(context: Context, slot: Slot, next: Pick<Slot, "task" | "call">): Promise<boolean> {
  const { limits, broadcaster } = context;
  const fees = bumpedFees(slot.fees, await getMarket(context), limits.feeCeiling) ?? slot.fees;
  const draft = { nonce: slot.nonce, ...next, fees };
  if (next.call.gas > slot.call.gas && next.task && (await context.spending.reserve(draft))) return false;
  await broadcaster.send(draft, slot);
  return true;
}

/** Some rollups charge more than 21,000 gas for a transfer, so the RPC is asked. */
async function emptyCall({ connection, address }: Context): Promise<Call> {
  const gas = await connection.client.request({
    method: "eth_estimateGas",
    params: [{ from: address, to: address }],
  });
  return { to: address, data: "0x", gas: Math.max(Number(gas), TRANSFER_GAS) };
}
