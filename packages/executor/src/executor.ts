import { type Caps, createBackground, type Database, type Logger, onEachBlock } from "@quorate/host";
import { type Embedder, openReplica, openSearch } from "@quorate/memory";
import type { Agent, Settings } from "@quorate/protocol";
import { type Connection, createNodeClient } from "@quorate/sdk";
import type { BlockWatcher } from "@quorate/sdk/internal";
import type { ToolHost } from "@quorate/tools";
import {
  chainOf,
  createCatchUp,
  createJobCheck,
  createViews,
  eraseRevoked,
  openAddressBooks,
  openDefinitions,
  reachMembers,
} from "@quorate/validation";
import type { LocalAccount } from "viem";
import { createAnswers } from "./answers.ts";
import { openEffects } from "./effects.ts";
import type { Lobes } from "./lobes/lobe.ts";
import { meterLobes } from "./metering.ts";
import { pullJobs } from "./pull.ts";
import { openRejections } from "./rejections.ts";

export type ExecutorOptions = {
  connection: Connection;
  account: LocalAccount;
  database: Database;
  /** The committees to take jobs from. */
  committeeIds: readonly number[];
  settings: Settings;
  log: Logger;
  blocks: BlockWatcher;
  lobes: Lobes;
  /** The shares of a day's tokens that each agent and asker may use. */
  tokenCaps?: Caps | undefined;
  /** Lets recall match by meaning as well as by words. */
  embedder?: Embedder | undefined;
  toolHost?: ToolHost | undefined;
  /** Whether the operator works for this agent. */
  serves(agent: Agent): boolean;
};

export type Executor = {
  /** Works until abort, and resolves once nothing more will touch the store. */
  run(signal: AbortSignal): Promise<void>;
};

export async function createExecutor(options: ExecutorOptions): Promise<Executor> {
  const { connection, account, database, committeeIds, settings, log, blocks, serves } = options;
  const nodes = createNodeClient(connection.deployment, account);
  const search = await openSearch({ database, embedder: options.embedder, log });
  const replica = await openReplica({ connection, database, search });
  const definitions = await openDefinitions(connection, database);
  const addressBooks = await openAddressBooks(connection, database);
  const rejections = await openRejections(database);
  const effects = await openEffects(database);
  const committees = await Promise.all(committeeIds.map((id) => reachMembers(connection, nodes, id)));
  const { deployment } = connection;
  const lobes = await meterLobes(options.lobes, { deployment, database, caps: options.tokenCaps ?? {}, log });
  const checkJob = createJobCheck({ chain: chainOf(connection), replica, settings });

  return {
    async run(signal) {
      const views = createViews({
        connection,
        blocks,
        replica,
        definitions,
        addressBooks,
        signal,
        membersOf: (agent) =>
          serves(agent) ? committees.find((it) => it.committee.committeeId === agent.committeeId) : undefined,
      });
      const { answerJob, close } = await createAnswers({
        ...options,
        lobes,
        nodes,
        replica,
        views,
        checkJob,
        rejections,
        effects,
        signal,
      });
      const erasing = eraseRevoked({ connection, blocks, database, log, signal });
      const catchUp = createCatchUp({ views, definitions, log, signal });
      const following = onEachBlock({ name: "following the chain", blocks, log, signal }, catchUp);
      const background = createBackground(log);
      await Promise.all(
        committees.flatMap((members) =>
          members.committee.members.map(({ account: member }) =>
            pullJobs({ members, member, answerJob, background, log, signal }),
          ),
        ),
      );
      await Promise.all([erasing, following, background.settled()]);
      await Promise.all([close(), search.close()]);
    },
  };
}
