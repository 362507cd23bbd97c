import { type Agent, decisionIdOf, hashDecisionKey } from "@quorate/protocol";
import type { Decision, DecisionReport, Terms } from "@quorate/sdk";
import { clip, commandFor, describeDiscrepancy, quote } from "@quorate/sdk/internal";
import type { Address } from "viem";

/** `isChanged` says that an earlier attempt had other terms. */
type Outcome = Decision & Partial<DecisionReport> & { key: string; terms: Terms; isChanged: boolean };

/** `approver` is a human agent's full name, or else an address. */
type Parties = { agent: Agent; approver: string; proposer: Address };

const MAX_LINES = 8;
const MAX_LINE_LENGTH = 400;

export function describeOutcome(outcome: Outcome, parties: Parties): string {
  const { discrepancy } = outcome;
  const [first = "", ...rest] = linesOf(outcome, parties);
  return [first, ...(discrepancy ? [`Warning: ${describeDiscrepancy(discrepancy)}`] : []), ...rest].join(
    "\n",
  );
}

function linesOf(outcome: Outcome, parties: Parties): string[] {
  const { key, status, attempt, terms, isChanged, txHashes, confirmedBy, blocked, reason, simulation } =
    outcome;
  const subject = `Decision ${quote(key).replaceAll("`", "\\u0060")}`;
  // The summary ends with what approving would do, which the first line now says.
  const effects = listOf("Simulation, in the nodes' words:", simulation?.summary.slice(0, -1));
  switch (status) {
    case "executed": {
      const signed = confirmedBy ? `, signed by ${confirmedBy}` : "";
      return [
        `${subject} is executed${signed}.`,
        terms.summary,
        `Transaction: ${txHashes.at(-1)}`,
        ...effects,
      ];
    }
    case "awaiting-human": {
      const { flags = [], risks = [] } = simulation ?? {};
      return [
        `${parties.approver}, this needs your signature, because ${terms.hold}.`,
        terms.text,
        ...(isChanged
          ? [`Caution: This is attempt ${attempt}, and its terms are not those of an earlier one.`]
          : []),
        `${subject} moves nothing until you sign it.`,
        ...listOf("Flags and risks, in the nodes' words:", [...new Set([...flags, ...risks])]),
        ...effects,
        `To sign: \`${commandOf(outcome, parties)}\``,
      ];
    }
    case "approved":
      return [
        `${subject} is approved, and has not run. It may still, unless it is cancelled or expires. ${blocked ?? ""}`.trim(),
        terms.summary,
        ...effects,
      ];
    case "rejected":
      return [
        `${subject} is rejected, so nothing moved.${reason ? ` The reason given: ${JSON.stringify(clip(reason, 1_500))}` : ""}`,
      ];
    default:
      return [`${subject} is ${status}, so nothing moved.`];
  }
}

/** Each of a node's lines stays one item, and sets nothing in code, as only the command may. */
function listOf(heading: string, lines: readonly string[] = []): string[] {
  const rest = lines.length > MAX_LINES ? [`And ${lines.length - MAX_LINES} more.`] : [];
  const flatten = (line: string): string =>
    line.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]+/gu, " ").replaceAll("`", "'");
  const items = [...lines.slice(0, MAX_LINES), ...rest].map(
    (line) => `- ${clip(flatten(line), MAX_LINE_LENGTH)}`,
  );
  return items.length > 0 ? [heading, ...items] : [];
}

function commandOf({ key, decisionId, attempt }: Outcome, { agent: { agentId }, proposer }: Parties): string {
  const isShared = decisionIdOf(agentId, hashDecisionKey(key)) === decisionId;
  return commandFor("confirm", {
    agentId,
    decisionId,
    attempt,
    key,
    proposer: isShared ? undefined : proposer,
  });
}
