// Watches agents' decisions by their state at each landed block. Those reads travel in the one call that a node makes
// for each block anyway, and nothing here hurries the block watcher.
import { type Database, type Logger, type Migration, migrate, onEachBlock, settleAll } from "@quorate/host";
import { describeError, type Pin, readJson, stringify } from "@quorate/protocol";
import { type Connection, getHistoryHead } from "@quorate/sdk";
import { type Blocks, type BlockWatcher, countAgents, inBackground } from "@quorate/sdk/internal";
import { Known, lookAt } from "./look.ts";
import { isOpen, type Seen } from "./notice.ts";

export type WatchOptions = {
  connection: Connection;
  blocks: BlockWatcher;
  database: Database;
  log: Logger;
  signal: AbortSignal;
  /** Asked before each look. While it is false, nothing is read. */
  isWanted(): boolean | Promise<boolean>;
  /** Whether an agent's decisions are of interest. It is asked at each block, so it reads in the background. */
  follows(agentId: number, landed: Pin): Promise<boolean>;
  /** Given each change at least once, and each open decision at every block. If it throws, it is given them again. */
  tell(seen: Seen, landed: Pin): Promise<void>;
};

type Tables = { watched_agents: { agent_id: number; known: string } };

const migrations: Migration[] = [
  ({ schema }) =>
    schema
      .createTable("watched_agents")
      .addColumn("agent_id", "bigint", (column) => column.primaryKey())
      .addColumn("known", "text", (column) => column.notNull())
      .execute(),
];

/** How many agents are read at one block, as in a committer's sweep. A larger registry is read in turns. */
const SWEPT = 200;

/** With no new block it looks again after this long, for a reminder or a retry. What it has read is cached. */
export const AGAIN_MS = 5_000;

/** Runs until abort. A store is for one watcher at a time. */
export async function watchDecisions(options: WatchOptions): Promise<void> {
  const { connection, database, log, signal, isWanted, follows, tell } = options;
  const store = await migrate<Tables>(database, "watch", migrations, { watched_agents: "kept" });
  const rows = await store.selectFrom("watched_agents").selectAll().execute();
  const agents = new Map(rows.map((row) => [row.agent_id, readJson(Known, row.known)]));
  /** The count of reorgs at each agent's last look. */
  const reorgs = new Map<number, number>();
  let [total, next] = [0, 1];

  async function update(agentId: number, blocks: Blocks): Promise<void> {
    const { landed } = blocks;
    const before = agents.get(agentId);
    // The RPC lags behind what was read before a restart, or a reorg has shortened the chain.
    if (before && landed.number < before.blockNumber && !reorgs.has(agentId)) return;
    const look = { connection, agentId, blocks, isAfterReorg: reorgs.get(agentId) !== blocks.reorgs };
    const reading = getHistoryHead(connection, agentId, inBackground(landed));
    // What was followed at the last look is read at once, or it would miss the shared call.
    const [isFollowed, early] = await Promise.all([
      follows(agentId, landed),
      before && lookAt(look, before, reading),
      reading,
    ]);
    if (!isFollowed) {
      if (agents.delete(agentId))
        await store.deleteFrom("watched_agents").where("agent_id", "=", agentId).execute();
      return;
    }

    const { known, changed } = early ?? (await lookAt(look, undefined, reading));
    for (const seen of new Set([...changed, ...known.decisions.filter(isOpen)])) await tell(seen, landed);
    const isSame =
      known.history.head === before?.history.head && known.decisions.length === before.decisions.length;
    if (!isSame || changed.length > 0) {
      const row = { known: stringify(known) };
      await store
        .insertInto("watched_agents")
        .values({ agent_id: agentId, ...row })
        .onConflict((conflict) => conflict.column("agent_id").doUpdateSet(row))
        .execute();
    }
    agents.set(agentId, known);
    reorgs.set(agentId, blocks.reorgs);
  }

  /** One agent's failure is retried at the next block, and holds up no other's notices. */
  const updateAll = (ids: readonly number[], blocks: Blocks): Promise<unknown> =>
    Promise.all(
      ids.map((agentId) =>
        update(agentId, blocks).catch((error) => {
          if (!signal.aborted)
            log.warn(
              { agentId, reason: describeError(error) },
              "could not check an agent's decisions for notifications; trying again",
            );
        }),
      ),
    );

  await onEachBlock({ ...options, name: "watching decisions", maxWaitMs: AGAIN_MS }, async (blocks) => {
    if (!(await isWanted())) return;
    const ids = Array.from(
      { length: Math.min(SWEPT, total) },
      (_, index) => ((next + index - 1) % total) + 1,
    );
    next = (ids.at(-1) ?? 0) + 1;
    const updateNew = async (): Promise<void> => {
      const known = total;
      total = await countAgents(connection, inBackground(blocks.landed));
      const added = Array.from({ length: Math.min(SWEPT, total - known) }, (_, index) => known + 1 + index);
      await updateAll(added, blocks);
    };
    await settleAll([updateNew(), updateAll(ids, blocks)]);
  });
}
