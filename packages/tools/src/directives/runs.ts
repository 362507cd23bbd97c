// Sorts a draft's lines into proposals. It depends on the draft and the pin alone, so equal drafts give equal runs.
import {
  Action,
  type BilledPayment,
  billOfLine,
  type Drafted,
  type DraftLine,
  ETH,
  hashDecisionKey,
  hashJson,
  type LineName,
  likenessOf,
  MAX_FURTHER_RUNS,
  type Payment,
  type Proposal,
  requestIdOf,
} from "@quorate/protocol";
import { quote, sortIntoRuns } from "@quorate/sdk/internal";
import { type Address, encodeFunctionData, erc20Abi, type Hash } from "viem";
import { Mistake } from "../chain-query/query.ts";
import { messagesIn } from "../decision/bills.ts";
import { describeDoubt } from "../decision/doubts.ts";
import { type Earlier, earlierDecisions, likenessInRun } from "../decision/find-repeats.ts";
import type { ToolContext } from "../tool.ts";
import { cancelledAmong, freeNameOf, keyHashOf, type Named, setApart } from "./key.ts";

type Line = { name: LineName; payment: BilledPayment & { transfer: Payment } };

export type DraftedRuns = {
  proposals: Pick<Proposal, "key" | "action" | "lines">[];
  /** A sentence on each run, and on each line that is in none. */
  notes: string[];
  leftOut: string[];
};

export async function runsOfDraft(
  context: ToolContext,
  draft: readonly DraftLine[],
  proposer: Address,
): Promise<DraftedRuns> {
  const { connection, agent, request, pin } = context;
  const { lines, leftOut } = await freeLinesOf(context, draft, proposer);
  const names = new Map(lines.map(({ name, payment }) => [payment.keyHash, name]));
  const { runs, unpayable, problem } = await sortIntoRuns(
    { connection, agent, pin, funder: draft[0]?.funder },
    lines.map(({ payment }) => ({ key: payment.keyHash, ...payment.transfer })),
    await foreseeFlags(context, lines),
  );
  if (problem) throw new Mistake("cannot_pay", problem);
  for (const [keyHash, why] of unpayable)
    leftOut.push(`${quote(names.get(keyHash)?.key ?? keyHash)} cannot be paid, because ${why}.`);
  if (runs.length === 0) throw new Mistake("already_decided", `No payment is left. ${leftOut.join(" ")}`);
  if (runs.length > 1 + MAX_FURTHER_RUNS)
    throw new Mistake("invalid_input", "The payments are in too many tokens. Pay fewer.");

  const key = requestIdOf(connection.deployment, request);
  return {
    proposals: runs.map(({ action, lines: own }, index) => ({
      key: index === 0 ? key : `${key}#${index + 1}`,
      action,
      lines: own.flatMap((line) => names.get(line.key) ?? []),
    })),
    notes: runs.map(({ lines: own, waits }) => {
      const keys = own.map((line) => quote(names.get(line.key)?.key ?? line.key)).join(", ");
      return `A run will be proposed for ${keys}${waits ? `, and all of it will wait for the ${waits.for}, because ${waits.why}` : ""}.`;
    }),
    leftOut,
  };
}

function actionAlone({ payee, asset, amount }: Payment): Action {
  if (asset === ETH) return Action.parse({ target: payee, value: amount });
  return Action.parse({
    target: asset,
    data: encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: [payee, amount] }),
  });
}

/** Lines that share a key, such as two suppliers' invoice 1001, are each set apart as the later one alone would be. */
function namesOf(draft: readonly DraftLine[]): Named[] {
  const isShared = (all: readonly Named[], { key }: Named): boolean =>
    all.filter((it) => it.key.toLowerCase() === key.toLowerCase()).length > 1;
  const apart = draft.map((line): Named => {
    const named = { key: line.key, bill: line.bill ?? {} };
    return isShared(draft, line) ? setApart(named, actionAlone(line)) : named;
  });
  // A table in one file may give its rows no references.
  return apart.map((named, index) =>
    isShared(apart, named) && named.bill?.files
      ? { ...named, key: `${named.key.slice(0, -6)}${hashJson("payee", draft[index]?.payee).slice(2, 8)}` }
      : named,
  );
}

async function freeLinesOf(
  context: ToolContext,
  draft: readonly DraftLine[],
  proposer: Address,
): Promise<{ lines: Line[]; leftOut: string[] }> {
  const lines: Line[] = [];
  const leftOut: string[] = [];
  const names = namesOf(draft);
  for (const [index, { payee, asset, amount, doubt }] of draft.entries()) {
    const transfer = { payee, asset, amount };
    const isChosen = draft[index]?.bill === undefined;
    try {
      const { key, bill = {} } = await freeNameOf(
        context,
        names[index] as Named,
        actionAlone(transfer),
        proposer,
      );
      // A chosen key pays once, whatever it paid, so it is never set apart.
      if (isChosen && key !== names[index]?.key)
        throw new Mistake("already_decided", `${quote(names[index]?.key ?? key)} already has a decision.`);
      const payment = {
        transfer,
        bill: isChosen ? billOfLine({ key }, payee) : { key, ...bill },
        keyHash: keyHashOf(context, key, proposer),
        proposer,
        time: context.pin.timestamp,
      };
      lines.push({ name: { key, ...(!isChosen && { bill }), ...(doubt && { doubt }) }, payment });
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      leftOut.push(error.message);
    }
  }
  const twice = lines.find((line) =>
    lines.some((it) => it !== line && it.payment.keyHash === line.payment.keyHash),
  );
  if (twice)
    throw new Mistake(
      "invalid_input",
      `Two payments to one payee are both for ${quote(twice.name.key)}. List one, or give each its own reference.`,
    );
  const cancelled = await cancelledAmong(
    context,
    lines.map(({ payment }) => payment.keyHash),
  );
  for (const { name, payment } of lines)
    if (cancelled.has(payment.keyHash)) name.doubt ??= { of: "cancelled" };
  return { lines, leftOut };
}

/** Why committers will hold each line that they will, by the same rules that they apply. */
async function foreseeFlags(context: ToolContext, lines: readonly Line[]): Promise<Map<Hash, string>> {
  const next = lines.map(({ payment }) => payment);
  const repeating = ({ payments, isOpen }: Omit<Earlier, "decisionId">): BilledPayment[] =>
    next.filter((line) => payments.some((earlier) => likenessOf(line, earlier, { isOpen })));
  const suspects: BilledPayment[] = next.filter((line, index) =>
    next.slice(0, index).some((it) => likenessInRun(line, it)),
  );
  for await (const earlier of earlierDecisions(context, next, (it) => repeating(it).length > 0))
    suspects.push(...repeating(earlier));
  return new Map([
    ...suspects.map(({ keyHash }) => [keyHash, "a line may repeat an earlier payment"] as const),
    ...lines.flatMap(({ name, payment }) =>
      name.doubt ? [[payment.keyHash, `a line ${describeDoubt(name.doubt)}`] as const] : [],
    ),
  ]);
}

/** A job has only the hashes of dropped lines' keys. Those that are a message read in this turn, or the asker's word, get their names back. */
export function describeDropped({ request, calls }: ToolContext, { dropped }: Drafted): string[] {
  const words = request.text.match(/[\p{L}\p{N}](?:[\p{L}\p{N}_./-]{0,62}[\p{L}\p{N}])?/gu) ?? [];
  const known = new Map(
    [...words, ...messagesIn(calls).map(({ id }) => id)].map((key) => [hashDecisionKey(key), key]),
  );
  const names = dropped.flatMap((hash) => known.get(hash) ?? []);
  const others = dropped.length - names.length;
  const subjects = [
    ...names.map((name) => `A payment for ${quote(name)} was`),
    ...(others > 0 ? [others === 1 ? "One more payment was" : `${others} more payments were`] : []),
  ];
  return subjects.map((subject) => `${subject} not drafted alike by a majority of the executors.`);
}
