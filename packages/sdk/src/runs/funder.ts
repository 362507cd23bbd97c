// What a funder sends for a run that is above its mandate.
import type { Decision } from "../chain/decisions.ts";
import { addAllowanceTransactions } from "../chain/funding.ts";
import { approveRunTransaction, getMandate, type RunApproval } from "../chain/mandates.ts";
import { getApprover } from "../chain/policy.ts";
import { layOutRun, totalOf } from "../chain/runs.ts";
import { confirmTransaction, executeTransaction, type Transaction } from "../chain/transactions.ts";
import type { Connection } from "../connection.ts";

/**
 * `approval` adds the run's total to the allowance, or it would use up the mandate's own, and approves exactly its
 * lines. `payment` then pays it, and is empty if someone else must still confirm it.
 * @param owed What is still to be added, if an earlier try has been at the allowance.
 */
export async function funderTransactions(
  connection: Connection,
  decision: Decision,
  run: Omit<RunApproval, "validUntil">,
  words: { summary: string; format(amount: bigint): string },
  owed = totalOf(run.lines),
): Promise<{ approval: Transaction[]; payment: Transaction[] }> {
  const { agentId, funder } = run;
  const id = { agentId, funder, token: layOutRun(run).token };
  const added = (await getMandate(connection, id))?.role ? 0n : owed;
  const approve = approveRunTransaction(connection, { ...run, validUntil: decision.deadline });
  const approval = [
    ...(await addAllowanceTransactions(connection, id, added, words.format)),
    { ...approve, description: `${approve.description}: ${words.summary}` },
  ];
  if (decision.status === "approved")
    return { approval, payment: [executeTransaction(connection, decision)] };
  const { holder } = await getApprover(connection, agentId);
  const confirm = confirmTransaction(connection, { ...decision, signature: "0x" });
  return { approval, payment: holder === funder ? [confirm] : [] };
}
