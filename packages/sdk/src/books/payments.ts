// An agent's books. Payees, amounts and approvers come from the chain, and only names and references from its members.
import {
  type Agent,
  groupBy,
  isQuorateError,
  type LandedEntry,
  memo,
  type Pin,
  payeeNameOf,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { getPin } from "../blocks.ts";
import { getAgent } from "../chain/agents.ts";
import { type Decision, type LoggedDecision, listLoggedDecisions } from "../chain/decisions.ts";
import type { MinedLog } from "../chain/logs.ts";
import { readEach } from "../chain/rpc.ts";
import type { Connection } from "../connection.ts";
import { getAddressBook } from "../nodes/address-book.ts";
import type { NodeClient } from "../nodes/client.ts";
import { committeeOf } from "../nodes/committee.ts";
import { type DecisionReport, reportFrom } from "../nodes/decisions.ts";
import { withHints } from "../nodes/hints.ts";
import { getProvenEntries, getRecords } from "../nodes/history.ts";
import { getOutlays, type Outlay } from "./outlays.ts";

/** One row of the books. `amount` is in the asset's base units. */
export type BookedPayment = Outlay & {
  /** Of the block that paid it, in seconds. */
  time: number;
  /** From the address book as it is now. */
  payeeName: string | null;
  /** The invoice number or the like, or else the key. */
  reference: string | null;
  /** The key of the payment or the line. It is `null` if no member gave the caller its record. */
  key: string | null;
  /** Who confirmed it, or else the funder who approved it. It is `null` if it ran unattended. */
  approver: Address | null;
  decisionId: Hash;
  txHash: Hash;
};

/** The options of {@link listPayments}. */
export type PaymentsOptions = {
  agentId: number;
  /** The first and the last second to include. */
  since?: number | undefined;
  until?: number | undefined;
  /** Told why names or references are missing, if the members could not or would not give them. */
  onUnread?: ((reason: Error) => void) | undefined;
};

/**
 * What an agent's decisions have paid, oldest first: each payment, each line of each run, and what each other call
 * spent. Its calls to the RPC follow the number of decisions, and not of blocks. With no `nodes` it has no names or references.
 *
 * @example
 * const payments = await listPayments(connection, nodes, { agentId, since: Date.UTC(2030, 0, 1) / 1_000 });
 * for (const { payee, amount, reference } of payments) console.log(payee, amount, reference);
 */
export async function listPayments(
  plain: Connection,
  nodes: NodeClient | undefined,
  options: PaymentsOptions,
): Promise<BookedPayment[]> {
  const { agentId } = options;
  const connection = nodes ? withHints(plain, nodes) : plain;
  const [agent, pin] = await Promise.all([getAgent(connection, agentId), getPin(connection)]);
  const logged = await listLoggedDecisions(connection, agentId, pin);
  const getEntries = (): Promise<LandedEntry[]> => getProvenEntries(connection, agentId);
  return bookPayments(connection, nodes, { ...options, agent, logged, getEntries });
}

/** The time of a log's block, if the RPC put it in the log. Some put zero. */
export function timeOf({ blockTimestamp }: MinedLog): number | undefined {
  return Number(blockTimestamp ?? 0) || undefined;
}

type Booking = Omit<PaymentsOptions, "agentId"> & {
  agent: Agent;
  logged: readonly LoggedDecision[];
  /** Interactions, among which are those that made these decisions. */
  getEntries(decisions: readonly Decision[]): Promise<LandedEntry[]>;
};

/** What some of an agent's decisions have paid, oldest first. */
export async function bookPayments(
  connection: Connection,
  nodes: NodeClient | undefined,
  booking: Booking,
): Promise<BookedPayment[]> {
  const { agent, since = 0, until = Number.POSITIVE_INFINITY, onUnread } = booking;
  const executed = booking.logged
    .filter(({ decision }) => decision.status === "executed")
    .sort(({ last: a }, { last: b }) => Number(a.blockNumber - b.blockNumber) || a.logIndex - b.logIndex);

  const blocks = new Map<bigint, Promise<Pin>>();
  const paying = await readEach(executed, async (logged) => {
    const { blockNumber, transactionHash: txHash } = logged.last;
    const time =
      timeOf(logged.last) ??
      (await memo(blocks, blockNumber, () => getPin(connection, Number(blockNumber)))).timestamp;
    const outlays = since <= time && time <= until ? await getOutlays(connection, agent.account, logged) : [];
    return outlays.length > 0 ? [{ decision: logged.decision, time, txHash, outlays }] : [];
  }).then((all) => all.flat());
  if (paying.length === 0) return [];

  const unread = (error: unknown): undefined => {
    if (!isQuorateError(error)) throw error;
    onUnread?.(error);
  };
  const decisions = paying.map(({ decision }) => decision);
  const [book, reports] = await Promise.all([
    nodes && getAddressBook(connection, nodes, agent.agentId).catch(unread),
    nodes && getReports(connection, nodes, booking, decisions).catch(unread),
  ]);
  return paying.flatMap(({ decision: { decisionId, confirmedBy }, time, txHash, outlays }, at) =>
    outlays.map((outlay, index) => {
      const report = reports?.[at];
      const { key = null, reference = key } =
        (outlay.kind === "line" && report?.lineKeys?.[index]) || report || {};
      const payeeName = payeeNameOf(book, outlay.payee) ?? null;
      const approver = confirmedBy ?? (outlay.funderApproved ? outlay.payer : null);
      return { time, ...outlay, payeeName, reference, key, approver, decisionId, txHash };
    }),
  );
}

async function getReports(
  connection: Connection,
  nodes: NodeClient,
  { agent, getEntries }: Booking,
  decisions: readonly Decision[],
): Promise<DecisionReport[]> {
  const { agentId } = agent;
  const commits = groupBy(await getEntries(decisions), ({ txHash }) => txHash);
  const commitOf = ({ txHashes: [txHash] }: Decision) => (txHash && commits.get(txHash)) || [];
  const entries = [...new Set(decisions.flatMap(commitOf))];
  const committee = await committeeOf(connection, agent);
  const records = await getRecords(connection, nodes, { agentId, committee, entries });
  return decisions.map((decision) => reportFrom(connection, decision, commitOf(decision), records));
}
