import { type Agent, decisionIdOf, describeHold, hashDecisionKey } from "@quorate/protocol";
import type { Decision, DecisionReport } from "@quorate/sdk";
import { clip, quote } from "@quorate/sdk/internal";
import type { Address } from "viem";

type Outcome = Decision & Partial<DecisionReport> & { key: string };

/** `approver` is a human agent's full name, or else an address. */
type Parties = { agent: Agent; approver: string; proposer: Address };

const MAX_LINES = 8;
const MAX_LINE_LENGTH = 400;

export function describeOutcome(outcome: Outcome, parties: Parties): string {
  const { key, status, hold, txHashes, confirmedBy, blocked, reason, simulation } = outcome;
  const subject = `Decision ${quote(key)}`;
  // The summary ends with what approving would do, which the first line now says.
  const effects = listOf("Simulation:", simulation?.summary.slice(0, -1));
  switch (status) {
    case "executed": {
      const signed = confirmedBy ? `, signed by ${confirmedBy}` : "";
      return [`${subject} is executed${signed}.`, `Transaction: ${txHashes.at(-1)}`, ...effects].join("\n");
    }
    case "awaiting-human":
      return [
        `${parties.approver}, this needs your signature, because ${describeHold(hold)}.`,
        `${subject} moves nothing until you sign it.`,
        ...effects,
        ...listOf("Risks:", simulation?.risks),
        `To sign: \`${commandOf(outcome, parties)}\``,
      ].join("\n");
    case "approved":
      return [
        `${subject} is approved, and has not run. It may still, unless it is cancelled or expires. ${blocked ?? ""}`.trim(),
        ...effects,
      ].join("\n");
    case "rejected":
      return `${subject} is rejected, so nothing moved.${reason ? ` The reason given: ${JSON.stringify(clip(reason, 1_500))}` : ""}`;
    default:
      return `${subject} is ${status}, so nothing moved.`;
  }
}

function listOf(heading: string, lines: readonly string[] = []): string[] {
  const rest = lines.length > MAX_LINES ? [`And ${lines.length - MAX_LINES} more.`] : [];
  const items = [...lines.slice(0, MAX_LINES), ...rest].map((line) => `- ${clip(line, MAX_LINE_LENGTH)}`);
  return items.length > 0 ? [heading, ...items] : [];
}

/** Someone else chose the key, and the approver may paste this into a shell. */
function commandOf({ key, decisionId }: Outcome, { agent, proposer }: Parties): string {
  const isBare = /^\w[\w.:/-]*$/.test(key);
  const word = isBare ? key : /^[\w#][\w .:/#()-]*$/.test(key) ? `"${key}"` : "KEY";
  const isShared = decisionIdOf(agent.agentId, hashDecisionKey(key)) === decisionId;
  return `quorate decision confirm ${agent.agentId} --key ${word}${isShared ? "" : ` --proposer ${proposer}`}`;
}
