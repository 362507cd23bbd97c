import {
  agentShare,
  type Caps,
  type DailyCap,
  type Database,
  type Hold,
  openMeter,
  openUsageLog,
  type Share,
} from "@quorate/host";
import { createCache, keepOnErasure } from "@quorate/protocol";
import type { TransactionReceipt } from "viem";
import type { Draft } from "../pending/broadcaster.ts";
import { agentOf, idOf, type Task } from "../task.ts";
import type { RevertCounts } from "./reverts.ts";

/** Holds the relayer to its operator's daily caps on gas, which count in gwei. */
export type Spending = {
  /** Sets aside the most that a transaction can cost, or says which cap has not that much left. */
  reserve(draft: Draft): Promise<string | undefined>;
  /** What `reserve` has lately said against a task. Validating it at every offer would use up the RPC's quota. */
  lastRefusal(task: Task): Promise<string | undefined>;
  /** Whether a task has ever not fitted. A commit then goes without its action, which may be what costs so much. */
  wasRefused(task: Task): boolean;
  /** Puts what a nonce cost in place of what was set aside for it. With no receipt the node's cap keeps that. */
  settle(slot: Pick<Draft, "nonce" | "task">, receipt: TransactionReceipt | undefined): Promise<void>;
};

export const CAP_REACHED =
  "The relayer has reached its daily cap on gas. Raise caps.ethPerDay, or wait for midnight UTC.";

const GWEI = 10n ** 9n;

/** Gas may get cheaper, so a task that did not fit is looked at again after this long. */
const REFUSAL_MS = 120_000;
const REMEMBERED_REFUSALS = 5_000;

function gweiOf(wei: bigint): number {
  return Number((wei + GWEI - 1n) / GWEI);
}

type Reserved = { day: string; gwei: number; agentId: number; shares: Share[]; holds: Hold[] };

/** What a stopped process had set aside of the node's cap stays counted, so a restart can only make that stricter. */
export async function openSpending(options: {
  database: Database;
  /** Names the chain and the account. */
  scope: string;
  cap: DailyCap;
  caps: Caps;
  reverts: RevertCounts;
}): Promise<Spending> {
  const { database, scope, cap, caps, reverts } = options;
  const meter = await openMeter(database, { name: "gas" });
  const usage = await openUsageLog(database);
  const reserved = new Map<number, Reserved>();
  const refusals = keepOnErasure(
    createCache<{ reason: string; day: string; until: number }>(REMEMBERED_REFUSALS),
  );

  /** An action's target chooses how often it reverts and how much gas it burns, so its retries have a cap of their own. */
  function sharesOf(task: Task): Share[] {
    const own = agentShare(caps, agentOf(task));
    if (task.kind === "settle") {
      const holder = `${own.holder}'s share for settling payments`;
      return [own, { ...own, key: `settlements/${task.agentId}`, limit: own.limit / 4, holder }];
    }
    if (task.kind === "commit" || !reverts.has(task)) return [own];
    const holder = `${own.holder}'s share for actions that have reverted`;
    return [own, { ...own, key: `retries/${agentOf(task)}`, limit: own.limit / 4, holder }];
  }

  function refuse(task: Task, refusal: { reason: string; day: string }): void {
    const id = idOf(task);
    const mayGoAlone =
      !refusals.get(id) &&
      task.kind === "commit" &&
      task.certificate.commit.verdicts.some((it) => it.approved);
    refusals.set(id, { ...refusal, until: performance.now() + (mayGoAlone ? 0 : REFUSAL_MS) });
  }

  return {
    wasRefused: (task) => refusals.get(idOf(task)) !== undefined,

    async reserve({ nonce, task, call, fees }) {
      const { day } = await cap.today();
      const before = reserved.get(nonce);
      const gwei = gweiOf(BigInt(call.gas) * fees.maxFeePerGas);
      const more = gwei - (before?.day === day ? before.gwei : 0);
      if (more <= 0) return undefined;

      const shares = task ? sharesOf(task) : (before?.shares ?? []);
      const hold = await meter.hold(shares, { least: more });
      const takenOn = "release" in hold && (await cap.take(more));
      if ("release" in hold && takenOn) {
        const agentId = task ? agentOf(task) : (before?.agentId ?? 0);
        reserved.set(nonce, { day: takenOn, gwei, agentId, shares, holds: [...(before?.holds ?? []), hold] });
        return undefined;
      }
      if ("release" in hold) hold.release();
      const { reason, isBusy } = "reason" in hold ? hold : { reason: CAP_REACHED, isBusy: reserved.size > 0 };
      if (task && !isBusy) refuse(task, { reason, day });
      return reason;
    },

    async lastRefusal(task) {
      const refusal = refusals.get(idOf(task));
      const isRecent = refusal && performance.now() < refusal.until;
      return isRecent && refusal.day === (await cap.today()).day ? refusal.reason : undefined;
    },

    async settle({ nonce, task }, receipt) {
      const before = reserved.get(nonce);
      if (receipt) {
        // Rollups built on the OP Stack charge for their data apart from the gas.
        const wei = receipt.gasUsed * receipt.effectiveGasPrice + BigInt(Object(receipt).l1Fee ?? 0);
        // An empty transaction that cancels another is charged to the same agent.
        const agentId = task ? agentOf(task) : before?.agentId;
        await cap.add(gweiOf(wei) - (before?.gwei ?? 0), before?.day);
        await meter.add(before?.shares ?? (task ? sharesOf(task) : []), gweiOf(wei));
        if (agentId) await usage.addGas(agentId, { nonce: `${scope} ${nonce}`, wei });
      }
      for (const hold of before?.holds ?? []) hold.release();
      reserved.delete(nonce);
    },
  };
}
