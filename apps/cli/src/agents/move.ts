import { setTimeout } from "node:timers/promises";
import type { OpenAgent } from "@quorate/home/open";
import {
  type Committee,
  type Definition,
  describeError,
  hashAddressBook,
  hashDefinition,
  QuorateError,
} from "@quorate/protocol";
import {
  exportHistory,
  getAgent,
  getHistoryHead,
  getPin,
  getPolicy,
  type HistoryExport,
  pauseTransaction,
  publishDefinition,
  publishDefinitionTransaction,
  resumeTransaction,
  setCommitteeTransaction,
  setDefinitionTransaction,
  type Transaction,
} from "@quorate/sdk";
import type { Address, Hash } from "viem";
import { handOver, requireEnough, requireWhole } from "./hand-over.ts";
import { type Outcome, submit } from "./owner.ts";

export type Move = {
  committee: Committee;
  /** In place of those that the definition lists. */
  executors: Address[] | undefined;
  /** In place of what the old committee would give. */
  exported: HistoryExport | undefined;
  /** Moves whether or not the history could be handed over. */
  force: boolean;
  progress(message: string): void;
};

/** What was copied, and to whom. `head` is the history's, if enough members have all of it. */
export type Copied = { exported: HistoryExport | undefined; holders: Address[]; head?: Hash };

const POLL_MS = 1_000;

/**
 * Moves an agent once the new committee holds its history. The agent is paused for the last copy, or the old
 * committee could land a commit after it and keep the bodies. A failure before the switch undoes the pause.
 */
export async function moveAgent(open: OpenAgent, move: Move): Promise<Outcome & Copied> {
  const { home, connection, agent } = open;
  const { agentId, owner } = agent;
  const outcome: Outcome = { sent: [], unsigned: [] };
  async function send(...transactions: Transaction[]): Promise<void> {
    outcome.sent.push(...(await submit(home, { from: owner, transactions, unsigned: false })).sent);
  }

  // The first copy does the long work, and finds what is wrong, while the agent still answers.
  let copied = await copy(open, move);
  let change = switchOf(open, move, copied);
  if (!agent.paused) await send(pauseTransaction(connection, agentId));
  try {
    await untilLanded(open, move);
    copied = await copy(open, move, copied);
    change = switchOf(open, move, copied);
    await requireUnchanged(open);
  } catch (error) {
    if (!agent.paused) await send(resumeTransaction(connection, agentId));
    throw error;
  }

  try {
    await send(...change.transactions);
    if (change.definition)
      await publishDefinition(connection, open.nodes, { agentId, definition: change.definition });
    if (!agent.paused) await send(resumeTransaction(connection, agentId));
  } catch (error) {
    const { committeeId } = await getAgent(connection, agentId);
    throw new QuorateError(
      error instanceof QuorateError ? error.code : "unavailable",
      `${describeError(error)} ${agent.name} is paused, with committee ${committeeId}. Finish with quorate agent move, update or resume.`,
    );
  }
  return { ...outcome, ...copied };
}

/** With `before`, it keeps that if the history has not grown, or if a forced move can get no more. */
export async function copy(open: OpenAgent, move: Move, before?: Copied): Promise<Copied> {
  const { connection, nodes, agent } = open;
  const { committee, force, progress } = move;
  const copied: Copied = { exported: undefined, holders: [], ...before };
  try {
    const { head } = await getHistoryHead(connection, agent.agentId);
    const { addressBook } = await getPolicy(connection, agent.agentId);
    const hasBook = (exported: HistoryExport | undefined): boolean =>
      !addressBook || (exported?.addressBook && hashAddressBook(exported.addressBook)) === addressBook;
    if (head === copied.head && hasBook(copied.exported)) return copied;
    progress(`Handing the history of ${agent.name} to committee ${committee.committeeId}…`);
    copied.exported = move.exported ?? (await exportHistory(connection, nodes, agent).catch(withWaysRound));
    copied.holders = await handOver(connection, nodes, copied.exported, committee);
    await requireWhole(connection, agent, copied.exported);
    if (hashDefinition(copied.exported.definition) !== agent.definitionHash) {
      const message = `The export holds an older definition of ${agent.name}. Use --force, and then quorate agent update.`;
      throw new QuorateError("conflict", message);
    }
    if (!hasBook(copied.exported)) {
      const message = `The export lacks the current address book of ${agent.name}. Use --force, and then quorate agent update.`;
      throw new QuorateError("conflict", message);
    }
    requireEnough(agent, committee, copied.holders);
    copied.head = head;
  } catch (error) {
    if (!force) throw error;
    progress(`Moving in spite of this: ${describeError(error)}`);
  }
  return copied;
}

function withWaysRound(error: unknown): never {
  if (!(error instanceof QuorateError)) throw error;
  throw new QuorateError(
    error.code,
    `${error.message} If it is gone, give an export with --from, or use --force.`,
  );
}

/** The transactions of the switch itself, and the new definition if it needs one. */
export function switchOf(
  { connection, agent }: OpenAgent,
  { committee: { committeeId }, executors }: Move,
  { exported }: Copied,
): { transactions: Transaction[]; definition?: Definition } {
  const { agentId } = agent;
  const transactions = [setCommitteeTransaction(connection, { agentId, committeeId })];
  if (!executors) return { transactions };
  if (!exported || hashDefinition(exported.definition) !== agent.definitionHash) {
    const message = `The definition of ${agent.name} is not available. Leave out --executors, and set them with quorate agent update.`;
    throw new QuorateError("not_found", message);
  }
  const definition = { ...exported.definition, executors };
  const definitionHash = hashDefinition(definition);
  if (definitionHash === agent.definitionHash) return { transactions };
  transactions.push(setDefinitionTransaction(connection, { agentId, definitionHash }));
  if (definition.public) transactions.push(publishDefinitionTransaction(connection, { agentId, definition }));
  return { transactions, definition };
}

/** Members keep only what has landed, so every commit up to the pause must have. */
async function untilLanded({ home, connection }: OpenAgent, { progress }: Move): Promise<void> {
  const { confirmations } = home.config.settings;
  const target = (await getPin(connection)).number + confirmations - 1;
  if (confirmations > 1) progress(`Waiting for block ${target}…`);
  while ((await getPin(connection)).number < target) await setTimeout(POLL_MS);
}

async function requireUnchanged({ connection, agent }: OpenAgent): Promise<void> {
  const now = await getAgent(connection, agent.agentId);
  if (now.paused && now.epoch === agent.epoch) return;
  throw new QuorateError("conflict", `${agent.name} was changed or resumed during the move. Run it again.`);
}
