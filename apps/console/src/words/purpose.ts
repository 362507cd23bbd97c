// What a decision is for, from its record. These are people's and models' words, and no part of the terms.
import { type InteractionRecord, proposalKeyOf, requestOf } from "@quorate/protocol";
import type { DecisionReport } from "@quorate/sdk";

/** Its invoice number or the like, or else its key, unless that is only a request's ID. */
export function referenceOf(report: DecisionReport, record: InteractionRecord): string | undefined {
  const reference = report.reference ?? proposalKeyOf(record);
  return reference === undefined || /^0x[\da-f]{64}/.test(reference) ? undefined : reference;
}

/** The interaction in which a lobe or a trigger made the proposal, and what that left out of the run. */
export function causeOf(
  record: InteractionRecord,
): { agentId: number; seq: number; leftOut: string[] } | undefined {
  const origin = requestOf(record)?.origin;
  if (origin?.kind !== "directive") return undefined;
  const { seq, header, part } = origin.cause;
  const { directive } = part.call;
  const leftOut = (directive?.type === "request" && directive.run?.leftOut) || [];
  return { agentId: header.job.agentId, seq, leftOut };
}

/** The ID of the message that each line cites, or that a single payment does. */
export function citationsIn(record: InteractionRecord): (string | undefined)[] {
  const proposal = requestOf(record)?.proposal;
  const named = proposal ? (proposal.lines ?? [proposal]) : [];
  return named.map(({ key, bill }) => (bill?.files ? (bill.taken ?? key) : undefined));
}
