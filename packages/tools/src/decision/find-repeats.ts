// Applies the rule on repeats to a proposal, from the agent's history and the chain at the pin.
import {
  type BilledPayment,
  billOfRequest,
  counterpartyOf,
  decisionIdOf,
  decisionKeyOf,
  formerKeysOf,
  includes,
  type Likeness,
  likenessOf,
} from "@quorate/protocol";
import { runOf } from "@quorate/sdk";
import { getDecisionState, lineNamesOf, paymentsOf, quote } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import type { History, PastProposal, ToolContext } from "../tool.ts";
import { billOfPast } from "./bills.ts";
import { describeLines } from "./runs.ts";

const MAX_SHOWN = 3;

const reasons: Record<Likeness, string> = {
  file: "cites the same file or attachment",
  key: "has the same key",
  reference: "has the same reference and payee",
  terms: "has the same payee, asset and amount",
};

/** An open or executed decision, and its payments. */
export type Earlier = { decisionId: Hash; isOpen: boolean; payments: BilledPayment[] };

/** The agent's open and executed decisions that `matter` to any of these payments, the latest first. */
export async function* earlierDecisions(
  { connection, agent, pin, history }: ToolContext,
  next: readonly BilledPayment[],
  matter: (earlier: Omit<Earlier, "decisionId">, key: Hash) => boolean,
): AsyncGenerator<Earlier> {
  if (!history) return;
  const past = await history.proposals(
    next.flatMap(({ transfer, bill, proposer }) => [
      counterpartyOf(transfer),
      ...(bill.files ?? []),
      ...formerKeysOf(bill, proposer),
    ]),
  );
  for (const [key, tries] of [...Map.groupBy(past, ({ verdict }) => verdict.key)].reverse()) {
    const [first, last] = [tries[0], tries.at(-1)];
    if (!first || !last?.verdict.approved) continue;
    const payments = await paymentsOfPast(connection, history, first, last);
    // The chain is asked only about one that would count.
    if (!matter({ payments, isOpen: last.verdict.deadline >= pin.timestamp }, key)) continue;

    const decisionId = decisionIdOf(agent.agentId, key);
    const state = await getDecisionState(connection, decisionId, { blockHash: pin.hash });
    const isOpen = state?.status === "approved" || state?.status === "awaiting-human";
    if (state?.attempt === last.verdict.attempt && (isOpen || state.status === "executed"))
      yield { decisionId, isOpen, payments };
  }
}

/** A run's lines are costly to decode, and a node is given the same object while it keeps a proposal. */
const decoded = new WeakMap<PastProposal, BilledPayment[]>();

/** A retry is signed under the keys that a lobe found, and is still for the bills of the `first` attempt. */
export async function paymentsOfPast(
  connection: ToolContext["connection"],
  history: History,
  first: PastProposal,
  last: PastProposal,
): Promise<BilledPayment[]> {
  const { header, verdict } = last;
  const known = first === last && decoded.get(last);
  if (known) return known;
  const bill = await billOfPast(history, first);
  const whole = { bill, keyHash: verdict.key, proposer: header.asker, time: header.job.pin.timestamp };
  const payments = paymentsOf(connection, verdict.action, whole, [
    ...lineNamesOf(last),
    ...(first === last ? [] : lineNamesOf(first)),
  ]);
  if (first === last && runOf(connection, verdict.action)) decoded.set(last, payments);
  return payments;
}

/** What two lines of one run share. One message may hold many bills, so its file alone makes none a repeat. */
export function likenessInRun(line: BilledPayment, other: BilledPayment): Likeness | undefined {
  const [a, b] = [line, other].map(({ bill }) => bill.taken ?? bill.key);
  const alone = a === b ? { ...line, bill: { ...line.bill, files: undefined, taken: undefined } } : line;
  return likenessOf(alone, other, { isOpen: true });
}

/**
 * A sentence on each of the latest decisions that the request's proposal seems to repeat. A call that moves
 * nothing, such as a vote, may be made again and again, but not under one key or for one file.
 */
export async function findRepeats(
  context: ToolContext,
  { movesValue }: { movesValue: boolean },
): Promise<string[]> {
  const { connection, definition, request, pin, history } = context;
  const { proposal, asker: proposer } = request;
  if (!proposal || !history) return [];
  const keyHash = decisionKeyOf(definition, request, proposal);
  const attempts = proposal.attempt > 1 ? await history.proposals([keyHash]) : [];
  const retried = attempts.find(({ verdict }) => verdict.key === keyHash);
  const bill = retried
    ? { ...(await billOfPast(history, retried)), key: proposal.key }
    : billOfRequest(request);
  const names = [...(proposal.lines ?? []), ...(retried ? lineNamesOf(retried) : [])];
  const next = paymentsOf(
    connection,
    proposal.action,
    { bill, keyHash, proposer, time: pin.timestamp },
    names,
  );
  const isRun = runOf(connection, proposal.action) !== undefined;

  const matchesIn = ({ payments, isOpen }: Omit<Earlier, "decisionId">) =>
    next.flatMap((payment, line) => {
      for (const earlier of payments) {
        const likeness = likenessOf(payment, earlier, { isOpen });
        if (likeness && (movesValue || likeness === "key" || likeness === "file"))
          return { line, earlier, likeness };
      }
      return [];
    });

  const sentences: string[] = [];
  const told = new Set<number>();
  for await (const decision of earlierDecisions(
    context,
    next,
    (it, key) => key !== keyHash && matchesIn(it).length > 0,
  )) {
    // Past the first few, a decision is named only for a line that has had no word yet.
    const matches = matchesIn(decision).filter(({ line }) => sentences.length < MAX_SHOWN || !told.has(line));
    for (const [likeness, alike] of Map.groupBy(matches, (it) => it.likeness)) {
      const { earlier } = alike[0] as (typeof alike)[number];
      const name = alike.length === 1 && mayKnow(context, earlier) ? earlier.bill.key : undefined;
      // A former committee could have written any time, even one that is no date.
      const day = new Date(Math.min(earlier.time, pin.timestamp) * 1_000).toISOString().slice(0, 10);
      const subject = isRun ? describeLines(alike.map(({ line }) => line)) : "It";
      sentences.push(
        `${subject} may repeat decision ${decision.decisionId}${name === undefined ? "" : ` (${quote(name)})`} of ${day}, which is ${decision.isOpen ? "still open" : "executed"} and ${reasons[likeness]}.`,
      );
    }
    for (const { line } of matches) told.add(line);
    if (sentences.length >= MAX_SHOWN && told.size === next.length) break;
  }

  const twins = next.flatMap((payment, line) =>
    next.some((it) => it !== payment && likenessInRun(payment, it)) ? line : [],
  );
  return twins.length > 0
    ? [...sentences, `${describeLines(twins)} may pay one bill more than once.`]
    : sentences;
}

/** A proposer reads its own simulation, and a public agent's is on chain. Another's key is for the agent's readers. */
function mayKnow({ agent, definition, request: { asker } }: ToolContext, earlier: BilledPayment): boolean {
  if (definition.public) return false;
  return [earlier.proposer, agent.owner].includes(asker) || includes(definition.readers, asker);
}
