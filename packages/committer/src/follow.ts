// Keeps up with the chain by reading its state, and reads logs only where the state has changed. So an idle member
// makes one call for each block that it looks at, however many blocks have passed.

import { type Logger, onEachBlock } from "@quorate/host";
import { type Connection, getHistoryHead } from "@quorate/sdk";
import {
  type Blocks,
  type BlockWatcher,
  countAgents,
  getStanding,
  inBackground,
} from "@quorate/sdk/internal";
import { createCatchUp, type Definitions, type Views } from "@quorate/validation";
import type { Decisions } from "./decisions.ts";
import type { Intake } from "./intake.ts";
import type { Member } from "./member/member.ts";
import type { Pool } from "./member/pool.ts";
import type { Purchases } from "./purchases/index.ts";
import type { Outbox } from "./store/outbox.ts";
import type { Triggers } from "./triggers/index.ts";

/** How often old requests are forgotten. */
const TIDY_SECONDS = 60;

/** A sweep comes with a block, at most this often, and on a chain that has stopped without one. */
const SWEEP_MS = { least: 5_000, most: 30_000 };

/** How many agents one sweep reads, which is as many as fit in a call. A larger registry is read in turns. */
const SWEPT = 200;

/** Adds to `changed` the committee's agents that have changed, whether or not this member has heard of it. */
function createSweep(
  connection: Connection,
  committeeId: number,
  changed: Set<number>,
): (seen: Blocks) => Promise<void> {
  const known = new Map<number, string>();
  let [total, next, sweptAt] = [0, 1, Number.NEGATIVE_INFINITY];

  return async ({ landed }) => {
    if (performance.now() - sweptAt < SWEEP_MS.least) return;
    const at = inBackground(landed);
    const look = async (agentId: number): Promise<void> => {
      const [standing, { head }] = await Promise.all([
        getStanding(connection, agentId, at),
        getHistoryHead(connection, agentId, at),
      ]);
      if (standing?.committeeId !== committeeId) return;
      if (known.get(agentId) !== `${standing.epoch} ${head}`) changed.add(agentId);
      known.set(agentId, `${standing.epoch} ${head}`);
    };
    total ||= await countAgents(connection, at);
    const ids = Array.from(
      { length: Math.min(SWEPT, total) },
      (_, index) => ((next + index - 1) % total) + 1,
    );
    const [count] = await Promise.all([countAgents(connection, at), ...ids.map(look)]);
    [total, next, sweptAt] = [count, (ids.at(-1) ?? 0) + 1, performance.now()];
  };
}

/** Runs until the node stops, for each commit's bodies, each request made on chain and each open decision. */
export async function followChain(options: {
  connection: Connection;
  committeeId: number;
  blocks: BlockWatcher;
  views: Views;
  definitions: Definitions;
  pool: Pool;
  outbox: Outbox;
  decisions: Decisions;
  purchases: Purchases;
  intake: Intake;
  member: Member;
  triggers: Triggers;
  log: Logger;
  signal: AbortSignal;
}): Promise<void> {
  const { connection, committeeId, blocks, pool, outbox, decisions, intake, member, log, signal } = options;
  const catchUp = createCatchUp({
    ...options,
    onView: (view) => outbox.prune(view).then(() => decisions.note(view.agent.agentId)),
  });
  const changed = new Set<number>();
  const sweep = createSweep(connection, committeeId, changed);
  let last: Blocks | undefined;
  let tidiedAt = 0;

  const isUrgent = (): boolean =>
    outbox.expectsBlock() || pool.all().some(({ admittedAt }) => admittedAt > (last?.landed.number ?? 0));

  const following = { name: "following the chain", blocks, log, signal, isUrgent, maxWaitMs: SWEEP_MS.most };
  await onEachBlock(following, async (seen, isAfterReorg) => {
    member.wake();
    options.triggers.noteBlocks(seen);
    if (isAfterReorg) for (const agentId of await options.definitions.agentIds()) member.recheck(agentId);

    // These begin together, so that their reads share a call.
    await Promise.all([sweep(seen), intake(seen), decisions.follow(seen)]);
    await catchUp(seen, isAfterReorg, [...changed, ...outbox.agentIds()]);
    changed.clear();
    await Promise.all([decisions.follow(seen), options.purchases.follow(seen)]);
    last = seen;

    if (seen.landed.timestamp < tidiedAt + TIDY_SECONDS) return;
    tidiedAt = seen.landed.timestamp;
    await pool.prune(tidiedAt);
  });
}
