import { type OpenAgent, openAgent, reach } from "@quorate/home/open";
import {
  decisionIdOf,
  hashDecisionKey,
  isRetryable,
  QuorateError,
  type Request,
  requestOf,
  sameJson,
} from "@quorate/protocol";
import {
  awaitDecision,
  type DecisionReport,
  explainDecision,
  getDecision,
  getDefinition,
  getHistory,
  getTerms,
  signRequest,
} from "@quorate/sdk";
import { describeDiscrepancy, nameLinesAgain, sendNew } from "@quorate/sdk/internal";
import { type ConsentOptions, parseAttempt, requireAttempt, requireConsent } from "../../input/consent.ts";
import { resolveDecision } from "../../input/decision.ts";
import { noteDecided, noteSending, waitForAgent } from "../../operations/waiting.ts";
import { namesFor, reportDecision } from "../../output/decision.ts";
import type { Context, Input } from "../command.ts";

/** Proposes a decision's action again under its key, so that it can still be paid only once. */
export async function run(
  context: Context,
  { args: [name], options }: Input<[string], ConsentOptions>,
): Promise<void> {
  const attempt = parseAttempt(options.attempt);
  const opened = await openAgent(context, name);
  const { home, connection, agent } = opened;
  const { agentId } = agent;
  const decision = await resolveDecision(opened, options);
  const { key, action } = decision;
  const report = await explainDecision(connection, opened.nodes, decision);
  const shown = {
    ...report,
    key,
    terms: await getTerms(connection, decision, await namesFor(home, decision)),
  };
  // Repeating the command reports the same outcome.
  if (!isRetryable(decision.status))
    return reportDecision(context.output, home, { ...shown, repeated: true });
  requireAttempt(shown, attempt);
  if (key === decision.decisionId) {
    const message = `The key of decision ${key} cannot be read from its record, and a retry needs it. Give the key itself with --key.`;
    throw new QuorateError("not_found", message);
  }
  if (report.discrepancy) throw new QuorateError("conflict", describeDiscrepancy(report.discrepancy));

  const earlier = await findRequest(opened, report);
  const proposer = report.proposer ?? earlier?.asker ?? agent.owner;
  const { nodes } = reach(home, agent, home.signer(proposer));
  const { address } = nodes.signer;
  const { proposers } = await getDefinition(connection, opened.nodes, agent);
  const isShared = decision.decisionId === decisionIdOf(agentId, hashDecisionKey(key));
  const nextId = decisionIdOf(agentId, hashDecisionKey(key, proposers === "anyone" ? address : undefined));
  if (proposers === "anyone" && !isShared && nextId !== decision.decisionId) {
    const message = `The key ${JSON.stringify(key)} belongs to its proposer, and if you proposed it too it could be paid twice. Pick their key with --as, or ask them to propose it with --retry.`;
    throw new QuorateError("forbidden", message);
  }
  // A change to who may propose moves the key, and its attempts are then counted afresh.
  const last = nextId === decision.decisionId ? decision : await getDecision(connection, nextId);
  if (last && !isRetryable(last.status)) {
    if (!sameJson(last.action, action))
      throw new QuorateError(
        "already_decided",
        `The key ${JSON.stringify(key)} now names another action, which is ${last.status}. Use another key.`,
      );
    const other = await explainDecision(connection, opened.nodes, last);
    return reportDecision(context.output, home, { ...other, key, repeated: true });
  }
  await requireConsent(context, opened, shown, { verb: "retry", options });

  const lines = await nameLinesAgain(connection, shown);
  const request = await signRequest(connection, nodes.signer, {
    agentId,
    text: earlier?.text ?? "",
    grants: earlier?.grants ?? [],
    session: earlier?.sessionName,
    proposal: {
      key,
      attempt: (last?.attempt ?? 0) + 1,
      action,
      toleranceBps: earlier?.proposal?.toleranceBps ?? 0,
      ...(lines && { lines }),
      // Whatever made it wait for a person must not be lost with its first request.
      ...((decision.hold === "flagged" || earlier?.proposal?.unverified) && { unverified: true as const }),
    },
  });
  noteSending(context, "proposal", { agentId, key });
  const again = await waitForAgent(context, agent, async (sending) =>
    awaitDecision(connection, await sendNew(connection, nodes, request, sending)),
  );
  noteDecided(context, { ...again, key });
  await home.settle();
  await reportDecision(context.output, home, again);
}

/** The request that proposed it, unless that is gone or withheld. */
async function findRequest(
  { connection, nodes }: OpenAgent,
  { agentId, seq }: DecisionReport,
): Promise<Request | undefined> {
  const [entry] =
    seq === undefined ? [] : await getHistory(connection, nodes, { agentId, from: seq, to: seq });
  return entry?.record && requestOf(entry.record);
}
