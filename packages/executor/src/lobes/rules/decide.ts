import {
  describeHold,
  findPayee,
  Introduction,
  type Proposal,
  QuorateError,
  type Rules,
} from "@quorate/protocol";
import { quote } from "@quorate/sdk/internal";
import { asIfPaid } from "@quorate/tools";
import type { Turn } from "../lobe.ts";
import { judge } from "./judge.ts";
import { APPROVED, firstOf, REJECTED } from "./wording.ts";

/** Simulates, judges and replies. The asker's text is never read, so nothing in it can sway the verdict. */
export async function decide(turn: Turn, { key, action }: Proposal): Promise<string> {
  const { agent, call } = turn;
  const introduced = await call("introduce_decision", {});
  if (!introduced.ok) {
    throw new QuorateError("refused", 'The agent cannot simulate a proposal. Add "decision" to its tools.');
  }
  const introduction = Introduction.parse(introduced.output);
  const paid = turn.order && asIfPaid(introduction, agent.account, turn.order);
  const { approved, reasons } = judge({
    account: agent.account,
    action: paid?.action ?? action,
    run: turn.run,
    introduction: paid?.simulation ?? introduction,
    rules: await rulesAtPin(turn),
  });

  const replied = await call("reply_decision", { approval: approved });
  if (!replied.ok)
    throw new QuorateError(
      "internal",
      `builtin:rules could not give its verdict, because reply_decision failed: ${replied.message}`,
    );

  if (!approved) return `${REJECTED} ${quote(key)}. ${firstOf(reasons, 4)}`;
  // The summary ends with what would happen if it were approved, which is no longer a question.
  const effects = firstOf(introduction.summary.slice(0, -1), 4);
  return `${APPROVED} ${quote(key)}. ${effects} ${firstOf(reasons, 4)} ${whatFollows(introduction)}`;
}

/** The rules, with their named payees as addresses. A name that has left the book lets nobody be paid. */
export async function rulesAtPin({
  definition: { rules },
  readAddressBook,
}: Turn): Promise<Rules | undefined> {
  if (!rules?.payeeNames || rules.payees === "anyone") return rules;
  const book = await readAddressBook?.();
  const named = rules.payeeNames.flatMap((name) => findPayee(book, name)?.address ?? []);
  return { ...rules, payees: [...rules.payees, ...named] };
}

function whatFollows({ hold, unseen, flags, awaitsFunder, summary }: Introduction): string {
  if (awaitsFunder) return summary.at(-1) ?? "";
  if (flags) return `It waits for the approver. ${firstOf(flags, 4)}`;
  if (unseen.length > 0)
    return `It waits for the approver, because this could not be seen: ${unseen.join("; ")}.`;
  return hold === "none"
    ? "The policy lets it run unattended."
    : `It waits for the approver because ${describeHold(hold)}.`;
}
