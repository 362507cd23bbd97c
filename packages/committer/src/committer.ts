// Gives a member its real clock, transport, chain and store, and serves it over HTTP.

import {
  createAuthenticator,
  createBackground,
  createRoutes,
  type Database,
  type Logger,
  onErase,
  type Routes,
} from "@quorate/host";
import { openReplica } from "@quorate/memory";
import {
  type Agent,
  certificateDigest,
  type FailedFiring,
  QuorateError,
  recoverSigner,
  type Settings,
  sameJson,
} from "@quorate/protocol";
import { type Connection, createNodeClient, getCommittee } from "@quorate/sdk";
import { type BlockWatcher, isSignedBy, timeAfter } from "@quorate/sdk/internal";
import type { ToolHost } from "@quorate/tools";
import {
  chainOf,
  createJobCheck,
  createViews,
  eraseRevoked,
  openAddressBooks,
  openDefinitions,
  prefetch,
  reachMembers,
  type View,
} from "@quorate/validation";
import { type Address, hashTypedData, type LocalAccount } from "viem";
import { type Callers, createCallers } from "./callers.ts";
import { createDecisions } from "./decisions.ts";
import { followChain } from "./follow.ts";
import { createFollowUps } from "./follow-ups.ts";
import {
  aggregate,
  createShareSigner,
  groupKeyOf,
  type KeyShare,
  verifyGroupSignature,
} from "./frost/index.ts";
import { askerHandlers } from "./handlers/askers.ts";
import { executorHandlers } from "./handlers/executors.ts";
import { memberHandlers } from "./handlers/members.ts";
import { notaryHandlers } from "./handlers/notary.ts";
import { createPresence } from "./handlers/presence.ts";
import { readerHandlers } from "./handlers/readers.ts";
import { relayerHandlers } from "./handlers/relayers.ts";
import { triggerHandlers } from "./handlers/triggers.ts";
import { openIntake } from "./intake.ts";
import type { Ending } from "./machine/ending.ts";
import { createMember } from "./member/member.ts";
import { openPool } from "./member/pool.ts";
import type { Clock, Ports } from "./member/ports.ts";
import { createPurchases } from "./purchases/index.ts";
import { type Allowance, openQuota } from "./quota.ts";
import { openOutbox } from "./store/outbox.ts";
import { requestsIn } from "./store/requests.ts";
import { openStore } from "./store/tables.ts";
import { listFailedFirings } from "./triggers/firings.ts";
import { createTriggers } from "./triggers/index.ts";
import { verifyCandidate } from "./verify.ts";

export type CommitterOptions = Allowance & {
  connection: Connection;
  account: LocalAccount;
  database: Database;
  committeeId: number;
  share: KeyShare;
  settings: Settings;
  log: Logger;
  blocks: BlockWatcher;
  /** Whether the operator works for this agent, of those that name the committee. */
  serves(agent: Agent): boolean;
  /** The other committees that this node may call, when one of its agents asks or answers one of theirs. */
  peerCommittees?: readonly number[] | undefined;
  /** Owners whom the operator serves, and who are therefore no strangers before they have an agent here. */
  owners?: readonly Address[] | undefined;
  /** How many calls that read the chain may come in a day from callers whom no agent lists. */
  strangerCallsPerDay?: number | undefined;
  toolHost?: ToolHost | undefined;
  /** Has a chain that mines only on demand make a block. Slots go by a block's time, so none would come without. */
  mine?: (() => Promise<unknown>) | undefined;
  /** Told of each request that is committed, refused or expired. */
  onEnded?(status: Ending["status"]): void;
};

export type Committer = {
  routes: Routes;
  countPending(): number;
  listFailedFirings(since: number): Promise<FailedFiring[]>;
  /** Works until abort, once. It resolves when nothing more will touch the store. */
  run(signal: AbortSignal): Promise<void>;
};

const clock: Clock = {
  now: () => performance.now(),
  timeAfter,
  setTimer(ms, fire) {
    if (ms <= 0) {
      const immediate = setImmediate(fire);
      return () => clearImmediate(immediate);
    }
    const timer = setTimeout(fire, ms);
    return () => clearTimeout(timer);
  },
};

export async function createCommitter(options: CommitterOptions): Promise<Committer> {
  const { connection, account, database, committeeId, share, settings, log, blocks, toolHost } = options;
  const [stop, background] = [new AbortController(), createBackground(log)];
  const { signal } = stop;
  const runtime = { clock, log, background, signal };
  const nodes = createNodeClient(connection.deployment, account);
  const members = { ...(await reachMembers(connection, nodes, committeeId)), self: account.address };
  const { key } = members.committee;
  if (share.member !== account.address || !sameJson(groupKeyOf(share), key)) {
    const message = `The key share is not that of ${account.address} in committee ${committeeId}. Restore the right share from a backup, or correct committer.key and committer.committee.`;
    throw new QuorateError("invalid_input", message);
  }

  const store = await openStore(database);
  const pool = await openPool(requestsIn(store), clock);
  pool.subscribe((agentId, event) => {
    if (event.type !== "ended") return;
    const { requestId, ending } = event;
    options.onEnded?.(ending.status);
    const reason = "reason" in ending ? ending.reason : undefined;
    log.info({ agentId, requestId, reason }, `a request ended: ${ending.status}`);
  });
  const definitions = await openDefinitions(connection, database);
  const addressBooks = await openAddressBooks(connection, database);
  const replica = await openReplica({
    connection,
    database,
    async onRewind(agentId) {
      decisions.forget(agentId);
      member.recheck(agentId, true);
    },
  });
  const outbox = await openOutbox({ connection, blocks, store, pool });
  const callers = await callersOf(options, members.committee.members);
  const serves = (agent: Agent): boolean => agent.committeeId === committeeId && options.serves(agent);
  const membersOf = (agent: Agent): typeof members | undefined => (serves(agent) ? members : undefined);
  const io = {
    connection,
    blocks,
    nodes,
    store,
    replica,
    definitions,
    addressBooks,
    runtime,
    signal,
    serves,
  };
  const onView = (view: View): void => {
    callers.note(view);
    triggers.noteView(view);
  };
  const views = createViews({ ...io, membersOf, onView });
  const purchases = createPurchases({
    ...options,
    ...io,
    views,
    onRefunds: outbox.setRefunds,
    submit: (request) => member.submit(request),
  });
  const decisions = createDecisions({ ...io, purchases, onExecutions: outbox.setExecutions });
  const followUps = createFollowUps({ ...options, ...io, submit: (request) => member.submit(request) });

  const triggers = createTriggers({
    ...io,
    settings,
    views,
    pool,
    sourceUrl: toolHost?.sourceUrl,
    mine: options.mine,
    submit: (request) => member.submit(request),
  });

  const chain = chainOf(connection);
  const tools = { connection, nodes, replica, toolHost, signal };
  const checks: Ports["checks"] = {
    job: createJobCheck({ chain, replica, settings }),
    candidate: (view, assignment, candidate) => verifyCandidate(tools, view, assignment, candidate),
    prefetch: (view, assignment) => prefetch(tools, view, assignment, { executor: account.address, signal }),
  };
  const signer: Ports["signer"] = {
    ...createShareSigner(share),
    digestOf: (certificate) => certificateDigest(connection.deployment, certificate),
    aggregate: (round) => aggregate(share, round),
    verify: (digest, signature) => verifyGroupSignature(key, digest, signature),
  };
  const quota = await openQuota({ ...options, pool, replica });
  const presence = createPresence();
  const core = { runtime, members, chain, views, pool };
  const ports = { ...core, settings, replica, outbox, quota, followUps, triggers, checks, signer };
  const member = createMember(ports, presence);

  const handlers = [
    ...askerHandlers({ ...core, connection, callers, member }),
    ...readerHandlers({ ...io, ...core, decisions, callers, wouldServe: options.serves }),
    ...executorHandlers(core, member, presence),
    ...triggerHandlers({ ...core, connection }, triggers),
    ...memberHandlers(members, member),
    ...notaryHandlers(core, account, toolHost),
    ...relayerHandlers({ ...io, outbox }),
  ];
  const authenticate = createAuthenticator({
    deployment: connection.deployment,
    node: account.address,
    isKnown: callers.isKnown,
    async isSignedBy(caller, typedData, signature) {
      if ((await recoverSigner(hashTypedData(typedData), signature)) === caller) return true;
      callers.spendClaim(caller);
      return isSignedBy(connection, caller, typedData, signature);
    },
  });
  const routes = createRoutes(handlers.map(callers.guard), { authenticate, log, bodies: callers });

  async function follow(): Promise<void> {
    const intake = await openIntake({ ...io, committeeId, member });
    await followChain({
      ...io,
      ...core,
      views,
      outbox,
      decisions,
      purchases,
      intake,
      committeeId,
      log,
      member,
      triggers,
    });
  }

  return {
    countPending: () => pool.all().length,
    listFailedFirings: (since) => listFailedFirings(store, since),
    async routes(request) {
      if (signal.aborted) {
        const error = { code: "unavailable", message: "The node is stopping. Use another member." };
        return Response.json({ error }, { status: 503 });
      }
      const response = Promise.resolve(routes(request));
      background.start("answering a call", () => response);
      return response;
    },
    async run(outer) {
      if (outer.aborted) stop.abort();
      outer.addEventListener("abort", () => stop.abort(), { once: true });
      onErase(database, "pool", pool.erase);
      const erasing = eraseRevoked({ ...io, database, log });
      await Promise.all([follow(), followUps.run(), triggers.run(), erasing]).finally(() => stop.abort());
      await background.settled();
    },
  };
}

async function callersOf(
  options: CommitterOptions,
  members: readonly { account: Address }[],
): Promise<Callers> {
  const { connection, peerCommittees = [], owners = [] } = options;
  // A peer that cannot be read now is a stranger until the next start, which only limits its calls.
  const peers = await Promise.allSettled(peerCommittees.map((id) => getCommittee(connection, id)));
  const nodes = [...members, ...peers.flatMap((it) => ("value" in it ? it.value.members : []))];
  return createCallers({ ...options, known: [...nodes.map(({ account }) => account), ...owners] });
}
