// Tells a thread what became of a proposal. The status, terms, transaction and approver come from the chain,
// and never from what a lobe wrote.
import { linkTo } from "@quorate/notices";
import { grantsOf, hasAction, QuorateError, type Request } from "@quorate/protocol";
import {
  awaitDecision,
  type Decision,
  type DecisionReport,
  getAddressBook,
  getAgent,
  getApprover,
  getDecision,
  getTerms,
  hasChanged,
  type Interaction,
} from "@quorate/sdk";
import { getDecisionState, inBackground, never, untilBlock } from "@quorate/sdk/internal";
import type { Node } from "./node.ts";
import type { Message, Watched } from "./rules/conversation.ts";
import { append } from "./rules/events.ts";
import { describeOutcome } from "./rules/outcome.ts";

/** The post, and the decision itself if it is still open. */
type Report = { message: Message; watched: Watched[] };

type Names = Pick<Watched, "key" | "proposer">;

export async function reportVerdict(
  node: Node,
  { proposal, asker }: Request,
  interaction: Interaction,
  signal: AbortSignal,
): Promise<Report> {
  const decision = await awaitDecision(node.connection, interaction);
  const names = { key: proposal?.key ?? "", proposer: asker };
  const { message, watched } = await report(node, decision, names, signal);
  const grants = grantsOf(interaction.record);
  const marks = {
    ...(grants.length > 0 && { grants }),
    ...(proposal?.unverified && { unverified: true as const }),
  };
  return { message: { ...message, ...marks }, watched };
}

/** Waits until an open decision has changed, and tells the thread, even one that has closed. */
export async function watchDecision(
  node: Node,
  id: string,
  known: Watched,
  signal: AbortSignal,
): Promise<void> {
  const { connection, blocks, store } = node;
  const isAsKnown = (it: Pick<Watched, "status" | "attempt">): boolean =>
    it.status === known.status && it.attempt === known.attempt;

  const decision = await untilBlock({ blocks, signal, isUrgent: never }, async ({ landed }) => {
    const state = await getDecisionState(connection, known.decisionId, inBackground(landed));
    return state && !isAsKnown(state) ? getDecision(connection, known.decisionId) : undefined;
  });
  const { message, watched } = await report(node, decision, known, signal);
  await store.update(id, (conversation) => {
    const others = conversation.watched.filter((it) => it.decisionId !== known.decisionId || !isAsKnown(it));
    if (others.length === conversation.watched.length) return conversation;
    return { ...append(conversation, message), watched: [...others, ...watched] };
  });
}

async function report(
  node: Node,
  decision: Decision & Partial<DecisionReport>,
  { key, proposer }: Names,
  signal: AbortSignal,
): Promise<Report> {
  const { connection, consoleUrl, tokens } = node;
  const { agentId, decisionId, attempt, status, action } = decision;
  await requireLanded(node, decision, signal);
  const agent = await getAgent(connection, agentId);
  const { holder, humanId } = await getApprover(connection, agentId);
  const approver = (humanId !== 0 && (await getAgent(connection, humanId)).name) || holder;

  const isWaiting = status === "awaiting-human";
  // Payees are named only where the owner has made the orchestrator a reader.
  const addressBook = await getAddressBook(connection, node.nodes, agentId).catch(() => undefined);
  const terms = await getTerms(connection, decision, { tokens, addressBook });
  const isChanged = isWaiting && (await hasChanged(connection, decision));
  const text = describeOutcome({ ...decision, key, terms, isChanged }, { agent, approver, proposer });
  const link = consoleUrl && linkTo(consoleUrl, decision);
  const isOpen = isWaiting || (status === "approved" && hasAction(action));
  return {
    message: { kind: "outcome", author: agent.name, agentId, text, ...(isWaiting && link && { link }) },
    watched: isOpen ? [{ decisionId, attempt, status, key, proposer }] : [],
  };
}

/** A post cannot be taken back, so it waits until the status that it tells of has landed. */
async function requireLanded(
  { connection, blocks }: Node,
  decision: Decision,
  signal: AbortSignal,
): Promise<void> {
  let head: number | undefined;
  const { hash: blockHash } = await untilBlock({ blocks, signal }, async ({ latest, landed }) => {
    head ??= latest.number;
    return landed.number >= head ? landed : undefined;
  });
  const state = await getDecisionState(connection, decision.decisionId, { blockHash });
  if (state?.status === decision.status && state.attempt === decision.attempt) return;
  throw new QuorateError(
    "conflict",
    `Decision ${decision.decisionId} changed before it landed. Read it again.`,
  );
}
