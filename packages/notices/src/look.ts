// Brings what is known of one agent's decisions up to a landed block. It reads logs only where the state has changed.
import { type HistoryHead, schema } from "@quorate/protocol";
import { type Connection, getPin } from "@quorate/sdk";
import {
  type Attempt,
  attemptsIn,
  type Blocks,
  type DecisionState,
  findEntries,
  getAwaitedFunder,
  getDecisionState,
  getLoggedDecision,
  getVerdictLogs,
  inBackground,
  type LoggedDecision,
  listLoggedDecisions,
  readEach,
} from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { z } from "zod";
import { isOpen, reminderTime, Seen, stillStands } from "./notice.ts";

/** An agent's history as it was last read, with its open decisions and those that a reorg could still reopen. */
export const Known = z.object({
  version: z.literal(1),
  history: z.object({ length: schema.count, head: schema.hash }),
  blockNumber: schema.count,
  decisions: z.array(Seen),
});
export type Known = z.output<typeof Known>;

export type Look = { connection: Connection; agentId: number; blocks: Blocks; isAfterReorg: boolean };

/** `changed` are the attempts that are new, or not as they were. */
export type Found = { known: Known; changed: Seen[] };

/** @param reading The head at the landed block. It is awaited beside the other reads, so that they share a call. */
export async function lookAt(
  look: Look,
  before: Known | undefined,
  reading: Promise<HistoryHead>,
): Promise<Found> {
  const { connection, agentId, blocks, isAfterReorg } = look;
  const { landed, final } = blocks;
  const kept = before?.decisions ?? [];
  const [history, current] = await Promise.all([
    reading,
    Promise.all(kept.map((it) => (isOpen(it) || isAfterReorg ? isCurrent(look, it) : true))),
  ]);
  const stale = kept.filter((_, index) => !current[index]);
  const verdicts = before && (await findVerdicts(look, before, history));

  const latest = new Map(kept.map((it) => [it.decisionId, it]));
  for (const { decisionId } of stale) latest.delete(decisionId);
  const all = verdicts || history.length === 0 ? [] : await listLoggedDecisions(connection, agentId, landed);
  const found = await readEach(all, (logged) => see(look, logged));
  const ids = new Set([...stale, ...(verdicts ?? [])].map(({ decisionId }) => decisionId));
  for (const seen of await readEach([...ids], (id) => seeAnew(look, id))) if (seen) found.push(seen);
  for (const seen of found) latest.set(seen.decisionId, seen);

  const over = [...kept.filter(isOpen), ...(verdicts ?? [])].flatMap((earlier) => {
    const now = latest.get(earlier.decisionId);
    return now && now.attempt > earlier.attempt ? [ended(earlier, now)] : [];
  });
  const decisions = [...latest.values()].filter((it) => isOpen(it) || it.changedIn > final);
  const changed = [...over, ...found].sort((a, b) => a.changedIn - b.changedIn);
  return { known: { version: 1, history, blockNumber: landed.number, decisions }, changed };
}

async function isCurrent(look: Look, seen: Seen): Promise<boolean> {
  const [state, funder] = await Promise.all([stateOf(look, seen.decisionId), funderOf(look, seen)]);
  if (!isOpen(seen)) return stillStands(seen, state);
  const isSame = state?.attempt === seen.attempt && state.decidedAt === seen.decidedAt;
  return isSame && state.status === seen.status && funder === seen.awaitsFunder;
}

function stateOf({ connection, blocks }: Look, decisionId: Hash): Promise<DecisionState | undefined> {
  return getDecisionState(connection, decisionId, inBackground(blocks.landed));
}

async function funderOf(
  { connection, blocks: { landed } }: Look,
  decision: Pick<Seen, "status" | "action">,
): Promise<Seen["awaitsFunder"]> {
  return isOpen(decision)
    ? getAwaitedFunder(connection, decision.action, landed, inBackground(landed))
    : undefined;
}

/** The verdicts since `before`, or `undefined` if a reorg has changed the history that it knew. */
async function findVerdicts(
  { connection, agentId, blocks }: Look,
  before: Known,
  history: HistoryHead,
): Promise<Attempt[] | undefined> {
  const range = { fromBlock: before.blockNumber, toBlock: blocks.landed.number };
  const entries = await findEntries(connection, { agentId, parent: before.history, history, ...range });
  return entries && attemptsIn(await getVerdictLogs(connection, agentId, entries));
}

async function seeAnew(look: Look, decisionId: Hash): Promise<Seen | undefined> {
  const { landed } = look.blocks;
  const state = await stateOf(look, decisionId);
  if (!state) return undefined;
  const logged = await getLoggedDecision(look.connection, { decisionId, state, toBlock: landed.number });
  // An expiry has no event, and nor has every cancellation.
  const isUnlogged = state.status === "expired" || state.status === "cancelled";
  return { ...(await see(look, logged)), ...(isUnlogged && { changedIn: landed.number }) };
}

async function see(look: Look, { decision, state, last }: LoggedDecision): Promise<Seen> {
  const { txHashes: _all, epoch: _epoch, decidedAt: decidedIn, ...facts } = decision;
  const verdict = isOpen(decision) ? await getPin(look.connection, decidedIn) : undefined;
  return {
    ...facts,
    remindAt: verdict && reminderTime(verdict.timestamp, decision.deadline),
    decidedAt: state.decidedAt,
    decidedIn,
    changedIn: Number(last.blockNumber),
    txHash: last.transactionHash,
    awaitsFunder: await funderOf(look, decision),
  };
}

/** An attempt that another has followed, between two looks. It was rejected, or else it was cancelled or expired. */
function ended(earlier: Seen | Attempt, next: Seen): Seen {
  const { attempt, action, bounds, txHash } = earlier;
  const status = earlier.status === "rejected" ? "rejected" : "cancelled";
  const unsigned = { confirmedBy: undefined, awaitsFunder: undefined, hold: "none" } as const;
  return { ...next, ...unsigned, attempt, status, action, bounds: [...bounds], txHash };
}
