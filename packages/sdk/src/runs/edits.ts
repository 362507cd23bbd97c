// A row whose reference or payee is edited gets a new key. Only its caller sees the whole list, and so can tell it from a new row.
import { lineKeyOf } from "@quorate/protocol";
import type { Hash } from "viem";
import type { RunLine } from "../chain/runs.ts";
import type { PlannedLine } from "./lines.ts";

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
