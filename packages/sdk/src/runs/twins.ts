// A bill has one key alone and another as a line, so the chain would execute both of two decisions that wait.
import { decisionIdOf, hashDecisionKey, lineKeyOf, paymentOf } from "@quorate/protocol";
import { listDecisions } from "../chain/decisions.ts";
import { runOf } from "../chain/runs.ts";
import type { Connection } from "../connection.ts";
import type { DecisionReport } from "../nodes/decisions.ts";
import { quote } from "../simulate/text.ts";
import { type Holder, holdersIn } from "./earlier.ts";

/** Why signing an open decision would pay a key twice, with the fix. Of two that wait, the run may be signed. */
export async function whyPaidTwice(
  connection: Connection,
  report: DecisionReport,
): Promise<string | undefined> {
  const { agentId, decisionId, action, key, proposer, lineKeys = [] } = report;
  const [payment, run] = [paymentOf(action), runOf(connection, action)];
  if (!payment && !run) return undefined;
  const others = (await listDecisions(connection, agentId)).filter((it) => it.decisionId !== decisionId);
  const holders = holdersIn({ connection, agent: { agentId } }, others);
  const holderOf = (plain: string | undefined): Holder | undefined =>
    plain === undefined ? undefined : holders.get(decisionIdOf(agentId, hashDecisionKey(plain, proposer)));

  if (payment) {
    const twin = (holders.get(decisionId) ?? holderOf(key && lineKeyOf(key, payment.payee)))?.decision;
    if (!twin) return undefined;
    return twin.status === "executed"
      ? `Decision ${twin.decisionId} has already paid this key. Cancel this one.`
      : `Decision ${twin.decisionId} is open, and would pay this key too. Cancel one of the two.`;
  }
  for (const [place, { key: lineKey, reference = "" }] of lineKeys.entries()) {
    const { decision, payment: alone } = holderOf(reference) ?? {};
    // A line that goes by its message shares no key with its reference, so the approver judges that likeness.
    const isSameKey = alone && lineKey.toLowerCase() === lineKeyOf(reference, alone.payee).toLowerCase();
    if (isSameKey && decision?.status === "executed")
      return `Line ${place + 1}, ${quote(reference)}, has since been paid alone, by decision ${decision.decisionId}. Cancel this run, and send its payments again: that line is then left out.`;
  }
  return undefined;
}
