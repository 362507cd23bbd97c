// What one executed decision paid, from the chain alone.
import { decisionsAbi, mandatesAbi, runsAbi } from "@quorate/contracts";
import { paymentOf, QuorateError } from "@quorate/protocol";
import { type Address, erc20Abi, getAbiItem, getAddress, parseEventLogs, toEventSelector } from "viem";
import type { LoggedDecision } from "../chain/decisions.ts";
import type { MinedLog } from "../chain/logs.ts";
import { getPurchase, purchaseOf } from "../chain/purchases.ts";
import { runOf } from "../chain/runs.ts";
import { getLogsAt, isPruned, retryUntilWhole } from "../chain/search.ts";
import type { Connection } from "../connection.ts";
import { assetsAtStake, type Spent, spentBy } from "./spent.ts";

export type Outlay = Spent & {
  /** A single payment, a line of a run, a purchase, or what some other call spent. */
  kind: "payment" | "line" | "purchase" | "call";
  /** The agent's wallet, or the funder. */
  payer: Address;
  /** Whether the funder approved it, as it must above its mandate. */
  funderApproved: boolean;
};

const executed = getAbiItem({ abi: decisionsAbi, name: "Executed" });
const paid = getAbiItem({ abi: runsAbi, name: "Paid" });
const drawn = getAbiItem({ abi: mandatesAbi, name: "Drawn" });
const transfer = getAbiItem({ abi: erc20Abi, name: "Transfer" });

export async function getOutlays(
  connection: Connection,
  account: Address,
  logged: LoggedDecision,
): Promise<Outlay[]> {
  const { agentId, action, bounds } = logged.decision;
  const own = { payer: account, funderApproved: false, isEstimate: false };
  const payment = paymentOf(action);
  if (payment) return payment.amount > 0n ? [{ kind: "payment", ...payment, ...own }] : [];

  const order = purchaseOf(connection, action);
  if (order) {
    const status = (await getPurchase(connection, order))?.status;
    if (status === "lapsed" || status === "refunded") return [];
    const { payee, token: asset, price: amount } = order;
    return [{ kind: "purchase", payee, asset, amount, ...own, isEstimate: status !== "taken" }];
  }

  const run = runOf(connection, action);
  const logs = run && !run.funder ? [] : await getLogsOfAction(connection, logged);
  const { Runs, Mandates } = connection.deployment.contracts;
  const from = (address?: Address): MinedLog[] => logs.filter((log) => getAddress(log.address) === address);
  const [draw] = parseEventLogs({ abi: [drawn], logs: from(Mandates), args: { agentId: BigInt(agentId) } });
  const payer = draw?.args.funder ?? run?.funder ?? account;
  // The contracts also take a run that is not encoded exactly. Its events then give its lines.
  const lines =
    run?.lines ??
    ([Runs, Mandates].includes(action.target)
      ? parseEventLogs({ abi: [paid], logs: from(Runs), args: { agentId: BigInt(agentId) } }).map(
          (it) => it.args,
        )
      : []);
  if (lines.length > 0) {
    const funding = { ...own, payer, funderApproved: draw?.args.approved ?? false };
    return lines.map(({ payee, asset, amount }) => ({ kind: "line", payee, asset, amount, ...funding }));
  }

  const transfers = parseEventLogs({ abi: [transfer], logs }).map(
    ({ address, args: { from, to, value } }) => ({
      asset: getAddress(address),
      from,
      to,
      amount: value,
    }),
  );
  return spentBy({ account, action, bounds }, transfers).map((spent) => ({ kind: "call", ...own, ...spent }));
}

/** An action's logs follow its `Executed`, up to the next one in that transaction. An RPC that pruned them gives none. */
async function getLogsOfAction(
  connection: Connection,
  { decision, last }: LoggedDecision,
): Promise<MinedLog[]> {
  const { Decisions, Runs, Mandates } = connection.deployment.contracts;
  const address = [...new Set([Decisions, Runs ?? [], Mandates ?? [], assetsAtStake(decision)].flat())];
  const topics = [[executed, paid, drawn, transfer].map((event) => toEventSelector(event))];
  const block = Number(last.blockNumber);
  const isOwn = (log: MinedLog): boolean => log.transactionHash === last.transactionHash;
  const logs = await retryUntilWhole(
    async () => (await getLogsAt(connection, { address, topics }, [block])).filter(isOwn),
    (found) => found.length > 0,
  );
  if (logs.length === 0 && !(await isPruned(connection, Decisions, block))) {
    throw new QuorateError(
      "unavailable",
      `The RPC lacks the logs of block ${block}. Try again, or use another.`,
    );
  }
  const later = logs.filter(({ logIndex }) => logIndex > last.logIndex);
  const next = later.findIndex((log) => getAddress(log.address) === Decisions);
  return next === -1 ? later : later.slice(0, next);
}
