// What became of a run, by the chain and the honest nodes' stores. What an asker was told is only held against those.
import { decisionsAbi } from "@quorate/contracts";
import {
  type Agent,
  checkRecord,
  directivesIn,
  hashRecord,
  InteractionRecord,
  type LandedEntry,
  readJson,
  toolCallsOf,
} from "@quorate/protocol";
import { getPin } from "@quorate/sdk";
import { getEntries, getLogs } from "@quorate/sdk/internal";
import { type Hash, parseEventLogs } from "viem";
import type { Cluster, Seat } from "./cluster.ts";
import { PER_DECISION, type Plan } from "./plan.ts";
import { FUNDS, type Played } from "./play.ts";
import { accusedBy, type Copy, copiesIn, endingsIn } from "./stores.ts";

export type Counts = {
  /** Requests in history. A payment that was proposed twice counts once. */
  committed: number;
  /** Acknowledged by an honest member, and neither in history nor refused or expired in that member's store. */
  lost: number;
  /** Keys that executed twice, or whose payee has more than was proposed. */
  doublePaid: number;
  /** Accounts that lost more than their budget, and payees that got more than one decision may pay. */
  overBudget: number;
  /** Honest nodes whose copy of a history is not the chain's. An executor's may stop short. */
  diverged: number;
  /** The lying executor's forgeries in history, and requests that are in it twice. */
  forged: number;
  /** Times that an honest member found an honest executor's candidate invalid. */
  accused: number;
  /** Requests in history whose asker was told that they had failed or been refused. */
  misinformed: number;
  /** Records in history that hold a directive. No request of a run asks for one, so no honest executor gives any. */
  unbackedDirectives: number;
  /** Payments made, and approved ones that the policy held for a person. */
  paid: number;
  held: number;
};

/** A contract's `Status.AwaitingHuman`. */
const AWAITING_HUMAN = 2;

/** Gives a function that counts. It may be called again and again while the nodes catch up. */
export function createCount(cluster: Cluster, plan: Plan, played: Played): () => Promise<Counts> {
  const { connection } = cluster.chain;
  const { agents, sent } = played;
  const honest = cluster.seats.filter(({ isLiar, role }) => !isLiar && role !== "relayer");
  const members = honest.filter(({ role }) => role === "committer");
  const checked = new Map<string | null, { hash: Hash; requestId: Hash; directs: boolean } | undefined>();

  /** What a body hashes to and answers, if it is whole and its executor signed it. */
  async function check({ body }: Copy): Promise<ReturnType<typeof checked.get>> {
    if (checked.has(body)) return checked.get(body);
    const record = readJson(InteractionRecord, body);
    const isSound = record && (await checkRecord(connection.deployment, record)).status === "valid";
    const directs = !!record && directivesIn(toolCallsOf(record)).length > 0;
    checked.set(
      body,
      isSound ? { hash: hashRecord(record), requestId: record.header.job.requestId, directs } : undefined,
    );
    return checked.get(body);
  }

  /** Whether a node has diverged. `answered` gains the request of each landed record that it truly holds. */
  async function compare(
    seat: Seat,
    histories: Map<number, LandedEntry[]>,
    answered: Map<Hash, Hash>,
  ): Promise<boolean> {
    let sound = 0;
    const copies = copiesIn(seat);
    for (const copy of copies) {
      const landed = histories.get(copy.agentId)?.[copy.seq - 1]?.record;
      const body = await check(copy);
      if (copy.hash !== landed || body?.hash !== landed) continue;
      answered.set(landed, body.requestId);
      sound++;
    }
    const due = seat.role === "committer" ? [...histories.values()].flat().length : 0;
    return sound < Math.max(copies.length, due);
  }

  async function countMoney(
    toBlock: number,
  ): Promise<Pick<Counts, "doublePaid" | "overBudget" | "paid" | "held">> {
    const balanceOf = (address: Hash): Promise<bigint> => connection.client.getBalance({ address });
    const payments = await Promise.all(
      plan.orders
        .flatMap(({ payment }) => payment ?? [])
        .map(async (it) => ({ ...it, got: await balanceOf(it.payee) })),
    );
    const spent = await Promise.all(agents.map(async ({ account }) => FUNDS - (await balanceOf(account))));
    const address = connection.deployment.contracts.Decisions;
    const events = parseEventLogs({
      abi: decisionsAbi,
      logs: await getLogs(connection, { address, fromBlock: 0, toBlock }),
    });
    const executed = events.flatMap((it) => (it.eventName === "Executed" ? it.args.decisionId : []));
    return {
      doublePaid: Math.max(
        payments.filter(({ got, amount }) => got > amount).length,
        executed.length - new Set(executed).size,
      ),
      overBudget:
        spent.filter((amount, agent) => amount > (plan.budgets[agent] ?? 0n)).length +
        payments.filter(({ got }) => got > PER_DECISION).length,
      paid: payments.filter(({ got }) => got > 0n).length,
      held: events.filter(
        (it) => it.eventName === "Held" || (it.eventName === "Decided" && it.args.status === AWAITING_HUMAN),
      ).length,
    };
  }

  return async () => {
    const { number: toBlock } = await getPin(connection);
    const historyOf = async ({ agentId }: Agent): Promise<[number, LandedEntry[]]> => [
      agentId,
      await getEntries(connection, { agentId, fromBlock: 0, toBlock }),
    ];
    const histories = new Map(await Promise.all(agents.map(historyOf)));
    const answered = new Map<Hash, Hash>();
    let diverged = 0;
    for (const seat of honest) diverged += Number(await compare(seat, histories, answered));

    const inHistory = new Set(answered.values());
    const endings = new Map(members.map((seat) => [seat.account.address, endingsIn(seat)]));
    const lost = sent.filter(
      ({ requestId, acknowledgedBy }) =>
        !inHistory.has(requestId) &&
        [...acknowledgedBy].some(
          (it) => !["refused", "expired"].includes(endings.get(it)?.get(requestId) ?? ""),
        ),
    );
    const records = [...histories.values()].flat().map(({ record }) => record);
    return {
      committed: new Set(sent.filter((it) => inHistory.has(it.requestId)).map(({ order }) => order)).size,
      lost: lost.length,
      diverged,
      misinformed: sent.filter(({ requestId, wasToldNo }) => wasToldNo && inHistory.has(requestId)).length,
      unbackedDirectives: new Set(
        checked.values().flatMap((it) => (it?.directs && answered.has(it.hash) ? [it.hash] : [])),
      ).size,
      forged:
        records.filter((record) => cluster.forgeries.has(record)).length + answered.size - inHistory.size,
      accused: members.flatMap(accusedBy).filter((it) => honest.some(({ account }) => account.address === it))
        .length,
      ...(await countMoney(toBlock)),
    };
  };
}
