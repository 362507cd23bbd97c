import { setMaxListeners } from "node:events";
import {
  type Caps,
  type DailyCap,
  type Database,
  type Logger,
  onEachBlock,
  openDailyCap,
} from "@quorate/host";
import { type Agent, parse, type Settings, type SignedTransfer } from "@quorate/protocol";
import { type Connection, createNodeClient, getCommittee } from "@quorate/sdk";
import type { BlockWatcher } from "@quorate/sdk/internal";
import type { Address, LocalAccount } from "viem";
import type { z } from "zod";
import { type Context, createWaitingNotice } from "./context.ts";
import { pull } from "./intake/pull.ts";
import { shareRelay } from "./intake/share.ts";
import { type Standby, withStandby } from "./intake/standby.ts";
import { RelayLimits } from "./limits.ts";
import { createBroadcaster } from "./pending/broadcaster.ts";
import { openJournal, openStore, scopeOf } from "./pending/journal.ts";
import { track } from "./pending/track.ts";
import { createRevertCounts } from "./submit/reverts.ts";
import { openSpending } from "./submit/spending.ts";
import { createRelay } from "./submit/submit.ts";
import { createValidator } from "./submit/validate.ts";
import type { Outcome } from "./task.ts";

export type RelayerOptions = {
  connection: Connection;
  /** Pays for gas, and has no other power. Give each relayer a key of its own. */
  account: LocalAccount;
  database: Database;
  /** The committees whose agents it pays for. */
  committeeIds: readonly number[];
  settings: Settings;
  log: Logger;
  blocks: BlockWatcher;
  limits?: z.input<typeof RelayLimits>;
  standby?: Standby | undefined;
  /** Counts what gas costs, in gwei. New work waits while it does not fit. */
  gasCap?: DailyCap | undefined;
  /** Each agent's share of that, in gwei. An agent's work waits while it does not fit, and others' goes on. */
  gasCaps?: Caps | undefined;
  /** Whether the operator pays for this agent, of those with its committees. All of them if left out. */
  serves?: ((agent: Agent) => boolean) | undefined;
};

export type Relayer = {
  /** Works until abort. What is still pending then is in the journal for the next run. */
  run(signal: AbortSignal): Promise<void>;
  /** Makes one try at a payment to an agent that it serves, within the same caps. `run` sees it through. */
  settle(agentId: number, transfer: SignedTransfer): Promise<Outcome>;
};

/** A node that lands its committees' certificates, their approvers' confirmations, their approved actions and their refunds. */
export async function createRelayer(options: RelayerOptions): Promise<Relayer> {
  const { connection, account, database, committeeIds, settings, log, blocks } = options;
  const { address } = account;
  const limits = parse(RelayLimits, options.limits ?? {}, "relayer limits");

  const committees = await Promise.all(committeeIds.map((id) => getCommittee(connection, id)));
  const store = await openStore(database);
  const journal = await openJournal(store, connection.deployment, address);

  const broadcaster = createBroadcaster({ connection, account, journal, blocks, log });
  const reverts = createRevertCounts();
  const spending = await openSpending({
    database,
    scope: scopeOf(connection.deployment, address),
    cap: options.gasCap ?? (await openDailyCap(database, { name: "gas" })),
    caps: options.gasCaps ?? {},
    reverts,
  });
  const context: Context = {
    connection,
    blocks,
    address,
    limits,
    journal,
    broadcaster,
    log,
    spending,
    reverts,
    validate: createValidator({
      connection,
      blocks,
      from: address,
      committeeIds,
      maxGas: limits.maxGas,
      serves: options.serves,
    }),
    sayWaiting: createWaitingNotice(log),
  };
  const relayHere = createRelay(context);
  const nodes = createNodeClient(connection.deployment, account);

  return {
    settle: (agentId, transfer) => relayHere({ kind: "settle", agentId, transfer }),
    async run(stop) {
      // Each lane of each member listens for the stop, which is more than Node expects of one signal.
      const signal = AbortSignal.any([stop]);
      setMaxListeners(0, signal);
      const { relay, close } = await shareRelay(relayHere, { database, committeeIds, settings, log, signal });
      await Promise.all([
        onEachBlock(
          { name: "following blocks", blocks, log, signal, isUrgent: broadcaster.expectsBlock },
          broadcaster.notifier.notify,
        ),
        track(context, signal),
        ...committees.flatMap((committee) => {
          const { committeeId, members } = committee;
          const down = new Set<Address>();
          const own = withStandby(relay, { committee, standby: options.standby, down });
          return members.map((member) =>
            pull({ connection, nodes, committeeId, member, down, relay: own, log, signal }),
          );
        }),
      ]);
      await close();
    },
  };
}
