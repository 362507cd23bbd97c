// The part of an audit that holds true copies of records against the verdicts that landed with them.
import { groupBy, type InteractionRecord, type LandedEntry } from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { attemptsIn } from "../chain/attempts.ts";
import { decisionTopics, locateDecisions } from "../chain/decision-logs.ts";
import { inOrder } from "../chain/logs.ts";
import { getLogsAt, isPruned, retryUntilWhole } from "../chain/search.ts";
import type { Connection } from "../connection.ts";
import { claims, discrepancyOf, NO_RECORD } from "../terms/discrepancy.ts";
import type { Problem } from "./audit.ts";

/** By hash, a member that holds a true copy. The record itself is kept only if it has a verdict. */
export type TrueCopies = Map<Hash, { node: Address; record?: InteractionRecord }>;

export async function auditVerdicts(
  connection: Connection,
  { agentId, entries, copies }: { agentId: number; entries: LandedEntry[]; copies: TrueCopies },
): Promise<Problem[]> {
  const filter = decisionTopics(connection, agentId);
  const claiming = entries.filter(({ record }) => copies.get(record)?.record);
  const { logs } = await locateDecisions(connection, agentId, entries.at(-1)?.blockNumber ?? 0);
  const lacking = (found: typeof logs): LandedEntry[] => {
    const decided = new Set(attemptsIn(found).map(({ txHash }) => txHash));
    return claiming.filter(({ txHash }) => !decided.has(txHash));
  };
  const blocks = lacking(logs).map(({ blockNumber }) => blockNumber);
  const all = await retryUntilWhole(
    async () => inOrder([...logs, ...(await getLogsAt(connection, filter, blocks))]),
    (found) => lacking(found).length === 0,
  );
  const verdicts = groupBy(attemptsIn(all), ({ txHash }) => txHash);

  const problems: Problem[] = [];
  function report({ seq, record }: LandedEntry, discrepancy: string): void {
    const node = copies.get(record)?.node;
    const message = `Interaction ${seq} disagrees with the verdict on chain: ${discrepancy}.`;
    if (node) problems.push({ seq, record, node, message, certified: true });
  }
  for (const [txHash, commit] of groupBy(entries, (entry) => entry.txHash)) {
    const unclaimed = new Set(verdicts.get(txHash));
    const before = problems.length;
    for (const entry of commit) {
      const record = copies.get(entry.record)?.record;
      if (!record) continue;
      const landed = [...unclaimed].find((it) => claims(record, it));
      if (landed) unclaimed.delete(landed);
      else if (
        await isPruned(connection, connection.deployment.contracts.InteractionLedger, entry.blockNumber)
      )
        continue;
      const discrepancy = landed
        ? discrepancyOf(connection.deployment, record, landed)
        : "the record has a verdict that did not land with it";
      if (discrepancy) report(entry, discrepancy);
    }
    const isWhole = commit.every(({ record }) => copies.has(record));
    if (commit[0] && isWhole && unclaimed.size > 0 && problems.length === before)
      report(commit[0], NO_RECORD);
  }
  return problems;
}
