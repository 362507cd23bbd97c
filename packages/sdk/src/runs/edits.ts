// A row whose reference or payee is edited gets a new key. Only its caller sees the whole list, and so can tell it from a new row.
import { decisionIdOf, hashDecisionKey, isRetryable, type LineName, lineKeyOf } from "@quorate/protocol";
import type { Hash } from "viem";
import { type Decision, listDecisions } from "../chain/decisions.ts";
import { type RunLine, runOf } from "../chain/runs.ts";
import type { Connection } from "../connection.ts";
import type { DecisionReport } from "../nodes/decisions.ts";
import type { PlannedLine } from "./lines.ts";
import { partsOf, wholeKeyOf } from "./parts.ts";

/** A clause to follow a line's name. */
export const MAY_BE_EDITED =
  "may repeat a line that is paid or open under the same run's key, with another reference or payee";

/**
 * The `lines` that may stand in for one that the run has `sent` and no longer lists. Each shares that one's payee,
 * its reference, or its asset and amount.
 */
export function findEdited(
  lines: readonly PlannedLine[],
  sent: readonly RunLine[],
  hashOf: (key: string) => Hash,
): PlannedLine[] {
  const listed = new Set(lines.map(({ key }) => hashOf(key)));
  const gone = sent.filter(({ key }) => !listed.has(key));
  return lines.filter(({ payee, asset, amount, reference }) =>
    gone.some(
      (it) =>
        it.payee === payee ||
        (it.asset === asset && it.amount === amount) ||
        (reference !== undefined && it.key === hashOf(lineKeyOf(reference, it.payee))),
    ),
  );
}

/** The lines of those runs that are open or executed. */
export function standingLinesOf(connection: Connection, runs: readonly Decision[]): RunLine[] {
  return runs.flatMap(({ status, action }) =>
    isRetryable(status) ? [] : (runOf(connection, action)?.lines ?? []),
  );
}

export function nameLine(key: string, isEdited: boolean): LineName {
  return { key, ...(isEdited && { doubt: { of: "edit" } }) };
}

/** The names for a run's next attempt. Since the last, its rows may have been edited and paid by another part. */
export async function nameLinesAgain(
  connection: Connection,
  { agentId, action, key, proposer, lineKeys }: DecisionReport & { key: string },
): Promise<LineName[] | undefined> {
  if (!lineKeys) return undefined;
  const hashOf = (plain: string): Hash => hashDecisionKey(plain, proposer);
  const idOf = (plain: string): Hash => decisionIdOf(agentId, hashOf(plain));
  const parts = partsOf(wholeKeyOf(key) ?? key, idOf, await listDecisions(connection, agentId));
  const lines = (runOf(connection, action)?.lines ?? []).map((line, place) => ({
    ...line,
    ...lineKeys[place],
  }));
  const edited = findEdited(lines, standingLinesOf(connection, parts), hashOf);
  return lines.map((line) => nameLine(line.key, edited.includes(line)));
}
