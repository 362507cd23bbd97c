// Names what a lobe proposes. The lobe chooses no key: it only points at a message or at the asker's words.
import {
  type Action,
  areDistinct,
  areOtherFiles,
  areOtherPayees,
  type Bill,
  type BilledPayment,
  counterpartyOf,
  decisionIdOf,
  hashDecisionKey,
  hashJson,
  invoiceNumbersIn,
  isRetryable,
  type KnownBill,
  lineKeyOf,
  messageNameOf,
  numberOf,
  paymentOf,
  requestIdOf,
  sameJson,
  spellingIn,
  type Transfer,
  transferOf,
} from "@quorate/protocol";
import { getPaidAt, runOf } from "@quorate/sdk";
import { getDecisionState, quote } from "@quorate/sdk/internal";
import type { Address, Hash } from "viem";
import { z } from "zod";
import { Mistake, optional } from "../chain-query/query.ts";
import { billIn, billOfPast, type Message, messagesIn } from "../decision/bills.ts";
import { type Earlier, earlierDecisions } from "../decision/find-repeats.ts";
import type { ToolContext } from "../tool.ts";

const MAX_KEY_LENGTH = 200;

export const keyFields = {
  cites: optional(z.string().max(200), "the source_id of the message, read in this turn, that asks for this"),
  reference: optional(
    z.string().max(200),
    "an invoice number or the like, exactly as the asker or the cited message wrote it",
  ),
};

/** What a lobe says that its proposal is for. */
export type Pointer = {
  cites?: string | undefined;
  reference?: string | undefined;
  amount?: string | undefined;
};

export type Named = { key: string; bill?: Bill };

const mistake = (message: string): Mistake => new Mistake("invalid_input", message);

/** What the lobe did not make up: a cited message's ID, else the asker's reference, else the ID of the request. */
export function nameOf({ connection, request, calls }: ToolContext, pointer: Pointer, action: Action): Named {
  const reference = pointer.reference?.trim() || undefined;
  const written = reference && spellingIn(request.text, reference);
  const cited = citedIn(
    messagesIn(calls),
    { ...pointer, reference },
    { action, isWritten: Boolean(written) },
  );
  if (cited) {
    if (cited.id.length > MAX_KEY_LENGTH) throw mistake("The message's ID is too long to be a key.");
    // Executors that spell the message's own number differently still agree.
    const own = reference && invoiceNumbersIn(cited.text).find((it) => numberOf(it) === numberOf(reference));
    const standing = reference && (own ?? spellingIn(cited.text, reference) ?? written);
    // A file's name says nothing of the bill in it.
    const isName = standing && !spellingIn(cited.text, standing) && spellingIn(cited.id, standing);
    return { key: cited.id, bill: billIn(cited, isName ? undefined : standing) };
  }
  if (!reference) {
    const hasRead = calls.some(({ grants, observation }) => grants && observation.ok);
    return { key: requestIdOf(connection.deployment, request), ...(hasRead && { bill: { uncited: true } }) };
  }
  if (!written) {
    throw mistake(
      "The asker did not write that `reference`. Copy theirs, or read the one message that holds it and cite that, or leave it out.",
    );
  }
  // One with a slash could otherwise be taken for a message's ID.
  return { key: written, ...(messageNameOf(written) && { bill: { reference: written } }) };
}

/** The message in `cites`, or else the one that is plainly this very bill. Whatever else was read is background. */
function citedIn(
  read: Message[],
  { cites, reference, amount }: Pointer,
  { action, isWritten }: { action: Action; isWritten: boolean },
): Message | undefined {
  if (cites !== undefined) {
    const cited = read.find(({ id }) => id === cites);
    if (cited) return cited;
    throw mistake("`cites` is not a message that was read in this turn. Read it first.");
  }
  const [bill, other] = read.filter(({ id, text }) => {
    const namesPayee = text.toLowerCase().includes(counterpartyOf(transferOf(action)).toLowerCase());
    if (!reference) return namesPayee && (!paymentOf(action) || holdsAmount(text, amount));
    if (!spellingIn(text, reference)) return namesPayee && spellingIn(id, reference) !== undefined;
    return !isWritten || (namesPayee && invoiceNumbersIn(text).length <= 1);
  });
  if (other) throw mistake("Several messages were read. Say in `cites` which one this is for.");
  return bill;
}

function holdsAmount(text: string, amount: string | undefined): boolean {
  const numbers = text.match(/(?<![\w.,])\d[\d,]*(?:\.\d+)?/g) ?? [];
  return numbers.some((number) => Number(number.replaceAll(",", "")) === Number(amount));
}

/** The same reference to another payee is another bill. So is a new file under an old name. */
export function isAnotherBill(next: { transfer: Transfer; bill: KnownBill }, earlier: typeof next): boolean {
  if (!next.bill.files) return areOtherPayees(next.transfer, earlier.transfer);
  if (!earlier.bill.files) return !sameJson(next.transfer, earlier.transfer);
  return areOtherFiles(next.bill, earlier.bill) || areDistinct(next.bill, earlier.bill);
}

/** A key of its own for a bill whose key another has taken. The same bill gets the same one again. */
export function setApart({ key, bill = {} }: Named, action: Action): Named {
  const { files, reference = "" } = bill;
  const mark = files
    ? hashJson("bill", [files[0], numberOf(reference)]).slice(2, 14)
    : counterpartyOf(transferOf(action));
  const stem = key.slice(0, MAX_KEY_LENGTH - mark.length - 1).toWellFormed();
  return { key: `${stem}@${mark}`, bill: { ...(!files && { reference: key }), ...bill, taken: key } };
}

/** What has a key: a decision, or a line of a run that is open or executed. `earlier` is its bill, where that is known. */
async function holderOf(
  context: ToolContext,
  keyHash: Hash,
  payment: BilledPayment,
): Promise<{ status: string; earlier?: Pick<BilledPayment, "transfer" | "bill"> | undefined } | undefined> {
  const {
    connection,
    agent: { agentId },
    pin,
    history,
  } = context;
  const at = { blockHash: pin.hash };
  const last = await getDecisionState(connection, decisionIdOf(agentId, keyHash), at);
  if (last) {
    const attempts =
      (await history?.proposals([keyHash]))?.filter(({ verdict }) => verdict.key === keyHash) ?? [];
    const [first, latest] = [attempts[0], attempts.at(-1)];
    const earlier = history &&
      first &&
      latest && { transfer: transferOf(latest.verdict.action), bill: await billOfPast(history, first) };
    return { status: last.status, earlier };
  }
  const lineIn = ({ payments }: Pick<Earlier, "payments">): BilledPayment | undefined =>
    payments.find((it) => it.keyHash === keyHash);
  for await (const run of earlierDecisions(context, [payment], (it) => lineIn(it) !== undefined))
    return { status: run.isOpen ? "open" : "executed", earlier: lineIn(run) };
  return (await getPaidAt(connection, { agentId, key: keyHash }, at)) ? { status: "executed" } : undefined;
}

/** Those of these keys that were lines of a cancelled run. A person may have cancelled it, so no lobe revives one alone. */
export async function cancelledAmong(
  { connection, agent, pin, history }: ToolContext,
  keyHashes: readonly Hash[],
): Promise<Set<Hash>> {
  const past = keyHashes.length > 0 ? await history?.proposals(keyHashes) : [];
  const cancelled = await Promise.all(
    (past ?? []).map(async ({ verdict }) => {
      const lines = runOf(connection, verdict.action)?.lines;
      const state =
        lines &&
        (await getDecisionState(connection, decisionIdOf(agent.agentId, verdict.key), {
          blockHash: pin.hash,
        }));
      return state?.status === "cancelled" ? (lines ?? []).map(({ key }) => key) : [];
    }),
  );
  return new Set(cancelled.flat()).intersection(new Set(keyHashes));
}

/** A key as the chain has it, for this agent and proposer. */
export function keyHashOf({ definition }: ToolContext, key: string, proposer: Address): Hash {
  return hashDecisionKey(key, definition.proposers === "anyone" ? proposer : undefined);
}

/** The name under which the agent itself can take a payment, or the `Mistake` that it has a decision already. */
export async function freeNameOf(
  context: ToolContext,
  named: Named,
  action: Action,
  proposer: Address,
): Promise<Named> {
  const [transfer, bill] = [transferOf(action), named.bill ?? {}];
  function find(key: string): ReturnType<typeof holderOf> {
    const keyHash = keyHashOf(context, key, proposer);
    return holderOf(context, keyHash, {
      transfer,
      bill: { key },
      keyHash,
      proposer,
      time: context.pin.timestamp,
    });
  }
  const decided = (key: string, status: string): Mistake =>
    new Mistake("already_decided", `${quote(key)} already has a decision, which is ${status}.`);

  const last = await find(named.key);
  if (last && !(last.earlier && isAnotherBill({ transfer, bill }, last.earlier)))
    throw decided(named.key, last.status);
  const free = last ? setApart(named, action) : named;
  // With its payee, a reference is also the key of a line that a caller has paid in a run.
  const other = last ? free.key : "payee" in transfer && lineKeyOf(named.key, transfer.payee);
  const again = other && (await find(other));
  if (other && again) throw decided(other, again.status);
  return free;
}

/**
 * The name under which to propose to another agent. Only its committee knows what a taken key paid, so the
 * key is set apart, and they hold the proposal if it is the same bill.
 */
export async function nameForPeer(
  { connection, agent, pin }: ToolContext,
  named: Named,
  action: Action,
  agentId: number,
): Promise<Named> {
  const states = await Promise.all(
    [undefined, agent.account].map((scope) =>
      getDecisionState(connection, decisionIdOf(agentId, hashDecisionKey(named.key, scope)), {
        blockHash: pin.hash,
      }),
    ),
  );
  return states.some((state) => state && !isRetryable(state.status)) ? setApart(named, action) : named;
}
