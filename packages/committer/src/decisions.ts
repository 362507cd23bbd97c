// Follows each decision of the committee's agents until it is closed. That tells relayers which approved actions
// have yet to run, and readers where each decision's events are.
import type { Replica } from "@quorate/memory";
import {
  type DecisionHint,
  decisionIdOf,
  type Execution,
  HintedLog,
  hasAction,
  MAX_HINTED_LOGS,
  MAX_HINTS,
  type Pin,
  readJson,
  stringify,
} from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import {
  type Blocks,
  type DecisionState,
  decisionTopics,
  eventsOf,
  explains,
  FEW_CALLS,
  getAwaitedFunder,
  getDecisionState,
  inBackground,
  inOrder,
  type MinedLog,
  retryUntilWhole,
  searchLogs,
  toHintedLog,
  toMinedLog,
} from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { z } from "zod";
import type { Purchases } from "./purchases/index.ts";
import type { Store, Tables } from "./store/tables.ts";

export type Decisions = {
  /** Starts to follow the verdicts that the replica has gained. It reads nothing from the chain. */
  note(agentId: number): Promise<void>;
  /** Has every verdict of the agent's noted again, since its history was rewound. */
  forget(agentId: number): void;
  follow(seen: Blocks): Promise<void>;
  hints(query: { agentId: number; decisionId?: Hash | undefined; skip: number }): Promise<DecisionHint[]>;
};

type Row = Tables["decisions"];

/** An old store's decisions are all new to this table, and must not hold up the follower. */
const UPDATES_AT_ONCE = 16;

/** The events of a long outage may take more. A reader then searches for them itself. */
const MAX_SEARCH_CALLS = 100;

const hintedIn = (row: Row): HintedLog[] => readJson(z.array(HintedLog), row.logs) ?? [];
const stageOf = (state: DecisionState): string => `${state.attempt} ${state.status}`;

export function createDecisions(options: {
  connection: Connection;
  store: Store;
  replica: Replica;
  purchases: Pick<Purchases, "note">;
  /** Given all that are approved, have not run and wait for no funder, each time that they are looked at. */
  onExecutions(executions: Execution[]): void;
}): Decisions {
  const { connection, store, replica, onExecutions } = options;
  const noted = new Map<number, number>();
  const logsIn = (row: Row): MinedLog[] => hintedIn(row).map((log) => toMinedLog(connection, log));
  let reorgs: number | undefined;

  async function note(agentId: number): Promise<void> {
    const { verdicts, through } = await replica.verdictsAfter(agentId, noted.get(agentId) ?? 0);
    const latest = new Map(verdicts.map((it) => [decisionIdOf(agentId, it.verdict.key), it]));
    for (const [decisionId, { seq, blockNumber }] of latest) {
      const fresh = { block_number: blockNumber, stage: null, closed_in: null };
      await store
        .insertInto("decisions")
        .values({ decision_id: decisionId, agent_id: agentId, first_seq: seq, logs: "[]", ...fresh })
        .onConflict((conflict) =>
          conflict
            .column("decision_id")
            .doUpdateSet(fresh)
            .where("decisions.block_number", "!=", blockNumber),
        )
        .execute();
    }
    for (const landed of latest.values()) await options.purchases.note(agentId, landed);
    noted.set(agentId, through);
  }

  async function findLogs(row: Row, state: DecisionState, landed: Pin): Promise<MinedLog[]> {
    // What ended it before may have been undone by a reorg.
    const { decided, later } = eventsOf(state.attempt, logsIn(row));
    const isKept = Number(decided?.blockNumber) === row.block_number;
    const kept = decided && isKept ? [decided, ...later.filter(({ eventName }) => eventName === "Held")] : [];
    const isWhole = (logs: MinedLog[]): boolean => explains(inOrder([...kept, ...logs]), state);
    const filter = { ...decisionTopics(connection, row.agent_id, row.decision_id), toBlock: landed.number };
    const search = (maxCalls: number, isDone = isWhole): Promise<MinedLog[]> =>
      searchLogs(
        connection,
        { ...filter, fromBlock: row.block_number },
        { isWhole: (logs, calls) => calls >= maxCalls || isDone(logs) },
      );
    const isCancelled = (logs: MinedLog[]): boolean =>
      isWhole(logs) &&
      eventsOf(state.attempt, inOrder([...kept, ...logs])).later.at(-1)?.eventName === "Cancelled";

    // A cancellation may have no event, so only the blocks since the last look are worth the calls.
    let found = state.status === "cancelled" ? await search(20, isCancelled) : await search(FEW_CALLS);
    const isRecent = row.stage !== null || landed.number - row.block_number < 2;
    if (!isWhole(found) && isRecent) found = await retryUntilWhole(() => search(1), isWhole);
    const isDecided = eventsOf(state.attempt, inOrder([...kept, ...found])).decided !== undefined;
    if (!isWhole(found) && isDecided) found = await search(MAX_SEARCH_CALLS);
    return inOrder([...kept, ...found]);
  }

  async function update(row: Row, state: DecisionState | undefined, landed: Pin): Promise<void> {
    const id = ["decision_id", "=", row.decision_id] as const;
    if (!state)
      return void (await store
        .deleteFrom("decisions")
        .where(...id)
        .execute());
    const logs = await findLogs(row, state, landed);
    const { decided } = eventsOf(state.attempt, logs);
    const isRunnable = state.status === "approved" && (!decided || hasAction(decided.args.action));
    const isOpen = isRunnable || state.status === "awaiting-human";
    Object.assign(row, {
      // An approved action cannot be offered without its log, so that is looked for again.
      stage: isRunnable && !decided ? null : stageOf(state),
      closed_in: isOpen ? null : landed.number,
      logs: stringify(logs.slice(-MAX_HINTED_LOGS).map(toHintedLog)),
    });
    const { stage, closed_in, logs: body } = row;
    await store
      .updateTable("decisions")
      .set({ stage, closed_in, logs: body })
      .where(...id)
      .where("block_number", "=", row.block_number)
      .execute();
  }

  function executionOf(row: Row, state: DecisionState | undefined): Execution[] {
    const decided = state?.status === "approved" && eventsOf(state.attempt, logsIn(row)).decided;
    if (!decided || !hasAction(decided.args.action)) return [];
    const { action, bounds } = decided.args;
    return [{ agentId: row.agent_id, decisionId: row.decision_id, action, bounds: [...bounds] }];
  }

  return {
    note,
    forget: (agentId) => void noted.delete(agentId),
    async follow(seen) {
      const { landed, final } = seen;
      const mayHaveReopened = seen.reorgs !== reorgs;
      const rows = await store
        .selectFrom("decisions")
        .selectAll()
        .where("block_number", "<=", landed.number)
        .where((where) =>
          where.or([
            where("closed_in", "is", null),
            ...(mayHaveReopened ? [where("closed_in", ">", final)] : []),
          ]),
        )
        .orderBy("block_number", "desc")
        .execute();
      const states = await Promise.all(
        rows.map((row) => getDecisionState(connection, row.decision_id, inBackground(landed))),
      );
      const all = rows.map((row, index) => ({ row, state: states[index] }));
      const changed = all.filter(({ row, state }) => !state || row.stage !== stageOf(state));
      for (const { row, state } of changed.slice(0, UPDATES_AT_ONCE)) await update(row, state, landed);
      if (changed.length <= UPDATES_AT_ONCE) reorgs = seen.reorgs;
      const executions = all.flatMap(({ row, state }) => executionOf(row, state));
      // A relayer would try such a run ever more seldom, and so be late once its funder had approved it.
      const awaited = await Promise.all(
        executions.map(({ action }) =>
          getAwaitedFunder(connection, action, landed, inBackground(landed)).catch(() => undefined),
        ),
      );
      onExecutions(executions.filter((_, index) => !awaited[index]));
    },
    async hints({ agentId, decisionId, skip }) {
      await note(agentId);
      const rows = await store
        .selectFrom("decisions")
        .selectAll()
        .where("agent_id", "=", agentId)
        .$if(decisionId !== undefined, (query) => query.where("decision_id", "=", decisionId as Hash))
        .orderBy("first_seq")
        .limit(MAX_HINTS)
        .offset(skip)
        .execute();
      return rows.map((row) => ({
        decisionId: row.decision_id,
        blockNumber: row.block_number,
        logs: hintedIn(row),
      }));
    },
  };
}
