import { parseKey } from "@quorate/forms/key";
import { type Home, openAgent } from "@quorate/home/open";
import { explainDecision, propose, type UndecidedProposal } from "@quorate/sdk";
import { type ActionOptions, parseTolerance, resolveAction } from "../input/action.ts";
import { type DecisionOptions, resolveKey } from "../input/decision.ts";
import { doubtOf, requireDecision } from "../input/undecided.ts";
import { type Shown, withTerms } from "../output/decision.ts";
import type { Caller } from "./operation.ts";
import { noteDecided, noteSending, waitForAgent } from "./waiting.ts";

export type Decided = { home: Home; decision: Shown };

export type ProposeOptions = ActionOptions & {
  key?: string;
  tolerance?: string;
  retry?: boolean;
  session?: string;
};

/** Proposes a payment, or a call with `args`, and waits for the decision. */
export async function proposeAction(
  caller: Caller,
  name: string,
  options: ProposeOptions,
  args: string[],
): Promise<Decided> {
  const { text, retry, session } = options;
  const key = parseKey(options.key);
  const toleranceBps = parseTolerance(options.tolerance);
  const opened = await openAgent(caller, name);
  const { home, connection, agent, nodes } = opened;
  const action = await resolveAction(opened, options, args);
  const { agentId } = agent;
  noteSending(caller, "proposal", { agentId, key });
  const report = await waitForAgent(caller, agent, (sending) =>
    propose(connection, nodes, { agentId, key, action, text, toleranceBps, retry, session, ...sending }),
  );
  noteDecided(caller, { ...report, key });
  await home.settle();
  return { home, decision: await withTerms(home, report) };
}

/** A key's decision, or else its proposal that has no verdict yet. */
export async function lookUpDecision(
  caller: Caller,
  name: string,
  options: DecisionOptions,
): Promise<Decided | { pending: UndecidedProposal }> {
  const opened = await openAgent(caller, name);
  const { home, connection, nodes } = opened;
  const found = await resolveKey(opened, options);
  const pending = found.undecided.find(({ isPending }) => isPending);
  if (pending) return { pending };
  const report = await explainDecision(connection, nodes, requireDecision(opened, found));
  const doubt = doubtOf(found);
  const unsure = doubt && { blocked: doubt, outcome: "may-still" };
  return { home, decision: await withTerms(home, { ...report, ...unsure }) };
}
