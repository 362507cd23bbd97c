// Works out, from the agent's history and the chain at the pin, how the payment of each cited file stands.
import {
  type DecisionStatus,
  decisionIdOf,
  type KnownBill,
  type MessageStatus,
  markOf,
  memo,
  type Pin,
  QuorateError,
  type Standings,
  sourceIdOf,
  standingsOf,
} from "@quorate/protocol";
import { getPin } from "@quorate/sdk";
import { getDecisionState, readEach } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { paymentsOfPast } from "../decision/find-repeats.ts";
import type { History, ToolContext } from "../tool.ts";

type Cited = { sourceId: string | undefined; mark: string };

/** The latest attempt of a decision that cites files. `cited` goes by each payment's key. */
type Tracked = { cited: ReadonlyMap<Hash, Cited>; status: MessageStatus };

/** Those decisions by their keys, as they stood at a pin. */
type Snapshot = { pin: Pin; basis: number; decisions: ReadonlyMap<Hash, Tracked> };

/** Jobs overlap, so a node may be asked about an earlier pin than its last. */
const KEPT_SNAPSHOTS = 4;

const statuses: Record<DecisionStatus, MessageStatus> = {
  executed: "paid",
  approved: "held",
  "awaiting-human": "held",
  cancelled: "cancelled",
  rejected: "rejected",
  expired: "expired",
};

const snapshots = new WeakMap<object, Snapshot[]>();
const ofJobs = new WeakMap<History, Map<string, Promise<Standings>>>();

export async function standingsIn(context: ToolContext, sourceId: string): Promise<Standings> {
  const { history } = context;
  if (!history) return standingsOf([]);
  const known = memo(ofJobs, history, () => new Map());
  return memo(known, sourceId, async () => {
    const { decisions } = await snapshotAt(context, history);
    const decided = [...decisions.values()].flatMap(({ cited, status }) =>
      [...cited.values()].map(({ sourceId, mark }) => ({ sourceId, mark, status })),
    );
    // Ten mails at once make ten requests, and most are answered before the first one's run has its verdict.
    const proposed = (await history.undecided())
      .flatMap((proposal) => proposal.lines ?? [proposal])
      .flatMap(({ key, bill }) => citedBy({ key, ...bill }) ?? [])
      .map((cited) => ({ ...cited, status: "held" as const }));
    return standingsOf([...decided, ...proposed].filter((it) => it.sourceId === sourceId));
  });
}

function citedBy({ key = "", files: [file] = [] }: KnownBill): Cited | undefined {
  return file && { sourceId: sourceIdOf(key), mark: markOf(file) };
}

/** An attempt that has ended stays so. Only the verdicts since the last snapshot, and what was held, are read. */
async function snapshotAt(context: ToolContext, history: History): Promise<Snapshot> {
  const { connection, agent, job, pin } = context;
  const kept = memo(snapshots, await history.identity(), () => []);
  const last = await lastBefore(context, kept);
  const decisions = new Map(last?.decisions);

  for await (const past of history.proposalsAfter(last?.basis ?? 0)) {
    const { key } = past.verdict;
    const cited = (await paymentsOfPast(connection, history, past, past)).flatMap(({ keyHash, bill }) => {
      // A retry names no file, and is still for the bills of the attempt before.
      const file = decisions.get(key)?.cited.get(keyHash) ?? citedBy(bill);
      return file ? [[keyHash, file] as const] : [];
    });
    if (cited.length > 0 || decisions.has(key)) decisions.set(key, { cited: new Map(cited), status: "held" });
  }

  const held = [...decisions].filter(([, { status }]) => status === "held");
  await readEach(held, async ([key, { cited }]) => {
    const decisionId = decisionIdOf(agent.agentId, key);
    const state = await getDecisionState(connection, decisionId, { blockHash: pin.hash });
    if (!state) throw new QuorateError("unavailable", `The RPC lacks decision ${decisionId}. Try again.`);
    decisions.set(key, { cited, status: statuses[state.status] });
  });

  const snapshot = { pin, basis: job.basis, decisions };
  if (last?.pin.hash !== pin.hash) kept.unshift(snapshot);
  kept.splice(KEPT_SNAPSHOTS);
  return snapshot;
}

/** A kept snapshot whose block the pin descends from. */
async function lastBefore(
  { connection, pin }: ToolContext,
  kept: readonly Snapshot[],
): Promise<Snapshot | undefined> {
  for (const snapshot of kept.filter((it) => it.pin.number <= pin.number)) {
    const { number, hash } = snapshot.pin;
    if (hash === (number === pin.number ? pin : await getPin(connection, number)).hash) return snapshot;
  }
  return undefined;
}
