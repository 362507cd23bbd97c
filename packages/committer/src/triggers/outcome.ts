// Whether an answered trigger did its job. Nobody is present to see a proposal come to nothing, so that is a failure too.
import {
  type InteractionRecord,
  postscriptOf,
  requestOf,
  stopIn,
  type ToolCall,
  toolCallsOf,
} from "@quorate/protocol";

/** What has become of a proposal that a trigger's answer made. */
export type Fate = "approved" | "rejected" | "waiting" | "refused" | "expired" | "outdated";

const faults: Partial<Record<Fate, string>> = {
  rejected: "What it proposed was rejected. `quorate decision list` says why.",
  refused: "What it proposed was refused, and has no decision. Propose it by hand.",
  expired: "What it proposed had no verdict in time. Propose it by hand.",
  outdated: "The agent was changed before what it proposed had a verdict. Propose it by hand.",
};

const couldNotPay = ({ name, observation }: ToolCall): boolean =>
  name === "propose" && !observation.ok && observation.error !== "already_decided";

/** No reason quotes the record, since a revocation erases that and leaves the reason. */
export function outcomeOf(
  record: InteractionRecord,
  fates: readonly Fate[],
): { status: "sent" | "answered" } | { status: "failed"; reason: string } {
  if (fates.includes("waiting")) return { status: "sent" };
  const calls = toolCallsOf(record);
  const origin = requestOf(record)?.origin;
  const isOrder = origin?.kind === "trigger" && origin.trigger.pay !== undefined;
  const reason =
    (stopIn(calls) !== undefined &&
      "A source could not be read, so nothing was drafted. `quorate history` says why.") ||
    (isOrder && !record.header.proposes && "It proposed no payment. `quorate history` says why.") ||
    (!record.header.proposes &&
      calls.some(couldNotPay) &&
      "It could not pay what it found. `quorate history` says why.") ||
    (isOrder &&
      fates.includes("outdated") &&
      "The agent was changed before its run had a verdict. If no rerun of the slot follows, pay it by hand under its key.") ||
    fates.map((fate) => faults[fate]).find(Boolean) ||
    (isOrder && postscriptOf(calls) && "Some lines were left out of its run. `quorate history` says which.");
  return reason ? { status: "failed", reason } : { status: "answered" };
}
