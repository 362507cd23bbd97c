// The books as a page opens them: at a cost that does not grow with the number of payments.
import { type Agent, paymentOf } from "@quorate/protocol";
import { getPin } from "../blocks.ts";
import type { Decision } from "../chain/decisions.ts";
import { getEntriesBySeq, getHistoryHead } from "../chain/history.ts";
import type { MinedLog } from "../chain/logs.ts";
import { type Outline, readOutlined } from "../chain/outline.ts";
import { readEach } from "../chain/rpc.ts";
import { runOf } from "../chain/runs.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "../nodes/client.ts";
import { getEntriesIn } from "../nodes/history.ts";
import { type BookedPayment, bookPayments, timeOf } from "./payments.ts";

/** As much of a payment as a total or a chart needs. */
export type Spending = Pick<BookedPayment, "time" | "payer" | "payee" | "asset" | "amount">;

/** Each list is oldest first. */
export type Books = {
  latest: BookedPayment[];
  earlier: Spending[];
  /** Whether the two have every payment. */
  isWhole: boolean;
};

/** What a payment or a run paid, if its events say so with no further call. */
function skim(
  connection: Connection,
  { account }: Agent,
  { executed, logs }: Outline,
): Spending[] | undefined {
  const time = logs && timeOf(logs.at(-1) as MinedLog);
  if (!executed || !time) return undefined;
  const [payment, run] = [paymentOf(executed), runOf(connection, executed)];
  const lines = payment ? [payment].filter(({ amount }) => amount > 0n) : run?.lines;
  const payer = run?.funder ?? account;
  return lines?.map(({ payee, asset, amount }) => ({ time, payer, payee, asset, amount }));
}

/** The block that paid it, or failing that the one that decided it. */
function blockOf({ logs, blockNumber }: Outline): number {
  return Number(logs?.at(-1)?.blockNumber ?? blockNumber);
}

/**
 * The payments of the `most` decisions that paid last, in full, and the earlier ones from their events. It ends at the
 * decision after `most` others that need calls of their own, as a purchase does, and as all do on some RPCs.
 */
export async function openBooks(
  connection: Connection,
  nodes: NodeClient | undefined,
  { agent, outlines, most }: { agent: Agent; outlines: readonly Outline[]; most: number },
): Promise<Books> {
  const { agentId } = agent;
  // Members may disagree on whether one has run.
  const paying = outlines.filter(({ executed, logs }) => executed ?? !logs);
  paying.sort((a, b) => blockOf(b) - blockOf(a));
  const older = paying.slice(most).map((outline) => ({ outline, paid: skim(connection, agent, outline) }));
  const end = older.filter(({ paid }) => !paid)[most];
  const taken = end ? older.slice(0, older.indexOf(end)) : older;

  const [pin, first] = await Promise.all([getPin(connection), getEntriesBySeq(connection, agentId, [1])]);
  const getEntries = async (decisions: readonly Decision[]) => {
    const blocks = [...new Set(decisions.map(({ decidedAt }) => decidedAt))];
    return (await readEach(blocks, (block) => getEntriesIn(connection, agentId, block))).flat();
  };
  const book = async (some: Outline[], reader?: NodeClient): Promise<BookedPayment[]> => {
    const logged = await readOutlined(connection, { agentId, outlines: some, pin });
    return bookPayments(connection, reader, { agent, logged, getEntries });
  };
  const [latest, costly] = await Promise.all([
    book(paying.slice(0, most), nodes),
    book(taken.flatMap(({ outline, paid }) => (paid ? [] : outline))),
  ]);
  const earlier = [...taken.flatMap(({ paid }) => paid ?? []), ...costly].sort((a, b) => a.time - b.time);
  // Logs are pruned from the oldest on, with no sign of it. An RPC that gives few blocks had members' word in their place.
  const isPruned = first?.length === 0 && (await getHistoryHead(connection, agentId)).length > 0;
  return { latest, earlier, isWhole: !end && !isPruned };
}
