import {
  createAuthenticator,
  createBackground,
  createNotifier,
  createRoutes,
  type Database,
  type Logger,
  type Notifier,
  type Routes,
} from "@quorate/host";
import { createJobCheck, createViews, eraseRevoked, openDefinitions, reachMembers } from "@quorate/jobs";
import { openReplica } from "@quorate/memory";
import { type Agent, QuorateError, recoverSigner, type Settings, sameJson } from "@quorate/protocol";
import { type Connection, createNodeClient, getCommittee } from "@quorate/sdk";
import { type BlockWatcher, isSignedBy } from "@quorate/sdk/internal";
import type { ToolHost } from "@quorate/tools";
import { type Address, hashTypedData, type LocalAccount } from "viem";
import { createCallers } from "./callers.ts";
import { createDecisions } from "./decisions.ts";
import { followChain } from "./follow.ts";
import { sendFollowUps } from "./follow-ups.ts";
import { createShareSigner, groupKeyOf, type KeyShare } from "./frost/index.ts";
import { askerHandlers } from "./handlers/askers.ts";
import { executorHandlers } from "./handlers/executors.ts";
import { memberHandlers } from "./handlers/members.ts";
import { notaryHandlers } from "./handlers/notary.ts";
import { readerHandlers } from "./handlers/readers.ts";
import { relayerHandlers } from "./handlers/relayers.ts";
import { drive } from "./lead/drive.ts";
import type { Node } from "./node.ts";
import { createFollowUps } from "./pool/follow-ups.ts";
import { openOutbox } from "./pool/outbox.ts";
import { openPool } from "./pool/pool.ts";
import { createPresence } from "./presence.ts";
import { type Allowance, openQuota } from "./quota.ts";
import { openStore } from "./tables.ts";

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
  onEnded?: Node["onEnded"];
};

export type Committer = {
  routes: Routes;
  countPending(): number;
  /** Works until abort, once. It resolves when nothing more will touch the store. */
  run(signal: AbortSignal): Promise<void>;
};

export async function createCommitter(options: CommitterOptions): Promise<Committer> {
  const stop = new AbortController();
  const node = await assemble(options, stop.signal);
  const { connection, account, log, background, callers } = node;

  const authenticate = createAuthenticator({
    deployment: connection.deployment,
    node: account.address,
    isKnown: callers.isKnown,
    async isSignedBy(signer, typedData, signature) {
      if ((await recoverSigner(hashTypedData(typedData), signature)) === signer) return true;
      callers.spendClaim(signer);
      return isSignedBy(connection, signer, typedData, signature);
    },
  });
  const handlers = [
    askerHandlers,
    readerHandlers,
    executorHandlers,
    memberHandlers,
    notaryHandlers,
    relayerHandlers,
  ];
  const routes = createRoutes(handlers.flatMap((create) => create(node)).map(callers.guard), {
    authenticate,
    log,
    bodies: callers,
  });

  return {
    countPending: () => node.pool.all().length,
    async routes(request) {
      if (stop.signal.aborted) {
        const error = { code: "unavailable", message: "The node is stopping. Use another member." };
        return Response.json({ error }, { status: 503 });
      }
      const response = Promise.resolve(routes(request));
      background.start("answering a call", () => response);
      return response;
    },
    async run(signal) {
      if (signal.aborted) stop.abort();
      signal.addEventListener("abort", () => stop.abort(), { once: true });
      const erasing = eraseRevoked({
        ...node,
        elsewhere: (grantIds) => node.pool.erase(grantIds).then(node.notifiers.endings.notify),
      });
      await Promise.all([followChain(node), sendFollowUps(node), erasing]).finally(() => stop.abort());
      await background.settled();
    },
  };
}

async function assemble(options: CommitterOptions, signal: AbortSignal): Promise<Node> {
  const { connection, account, database, committeeId, share, settings, log, blocks } = options;
  const nodes = createNodeClient(connection.deployment, account);
  const members = await reachMembers(connection, nodes, committeeId);
  if (share.member !== account.address || !sameJson(groupKeyOf(share), members.committee.key)) {
    throw new QuorateError(
      "invalid_input",
      `The key share is not that of ${account.address} in committee ${committeeId}. Check the node's files.`,
    );
  }

  const store = await openStore(database);
  const pool = await openPool(store);
  const definitions = await openDefinitions(connection, database);
  const replica = await openReplica({
    connection,
    database,
    async onRewind(agentId) {
      decisions.forget(agentId);
      await pool.reopen(agentId);
      wake(agentId);
    },
  });
  const outbox = await openOutbox(connection, store, pool);
  const decisions = createDecisions({
    connection,
    store,
    replica,
    onExecutions: outbox.setExecutions,
  });
  const serves = (agent: Agent): boolean => agent.committeeId === committeeId && options.serves(agent);
  const membersOf = (agent: Agent): typeof members | undefined => (serves(agent) ? members : undefined);

  const driven = new Map<number, Notifier>();
  function wake(agentId: number): void {
    driven.get(agentId)?.notify();
    if (signal.aborted || driven.has(agentId)) return;
    if (!pool.all().some(({ request }) => request.agentId === agentId)) return;
    const notifier = createNotifier();
    driven.set(agentId, notifier);
    node.background.start("serving an agent", async () => {
      await drive(node, agentId, notifier);
      driven.delete(agentId);
      wake(agentId);
    });
  }

  // A peer that cannot be read now is a stranger until the next start, which only limits its calls.
  const peers = await Promise.allSettled(
    (options.peerCommittees ?? []).map((id) => getCommittee(connection, id)),
  );
  const committees = [members.committee, ...peers.flatMap((it) => ("value" in it ? [it.value] : []))];
  const callers = createCallers({
    connection,
    blocks,
    known: [
      ...committees.flatMap((it) => it.members.map((member) => member.account)),
      ...(options.owners ?? []),
    ],
    strangerCallsPerDay: options.strangerCallsPerDay,
  });
  const node: Node = {
    ...options,
    signer: createShareSigner(share),
    nodes,
    members,
    wouldServe: options.serves,
    serves,
    store,
    replica,
    definitions,
    views: createViews({ connection, blocks, replica, definitions, membersOf, signal, onView: callers.note }),
    checkJob: createJobCheck({ connection, replica, settings }),
    pool,
    quota: await openQuota({ ...options, pool, replica }),
    callers,
    outbox,
    decisions,
    followUps: createFollowUps(store),
    presence: createPresence(),
    notifiers: { jobs: createNotifier(), endings: createNotifier() },
    background: createBackground(log),
    signal,
    wake,
  };
  return node;
}
