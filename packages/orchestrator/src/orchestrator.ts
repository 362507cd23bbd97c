import {
  createBackground,
  createNotifier,
  type Database,
  type Logger,
  type Notifier,
  onErase,
} from "@quorate/host";
import { type Connection, createNodeClient, type Signer, type TermsOptions } from "@quorate/sdk";
import type { BlockWatcher } from "@quorate/sdk/internal";
import { eraseRevoked } from "@quorate/validation/erasure";
import { drive } from "./drive.ts";
import type { Node, Surface } from "./node.ts";
import { type Conversation, idOf, isActive, type TeamSettings } from "./rules/conversation.ts";
import { hear, type Said } from "./rules/events.ts";
import { openSessions } from "./sessions.ts";
import { openStore } from "./store.ts";

export type OrchestratorOptions = {
  connection: Connection;
  /** Signs each turn. An agent takes turns only from the `orchestrators` in its definition. */
  account: Signer;
  /** One process at a time may use it. */
  database: Database;
  /** Where experts' sessions are listed, if that is to outlast `database`. Processes may share it. */
  sessionsDatabase?: Database;
  blocks: BlockWatcher;
  log: Logger;
  surface: Surface;
  settings: TeamSettings;
  /** Where an approver can sign. With none, a thread gets only the command. */
  consoleUrl?: string | undefined;
  /** The tokens that terms may name by symbol alone. */
  tokens?: TermsOptions["tokens"];
  now?: (() => number) | undefined;
};

export type Orchestrator = {
  /** Stores a person's message for `run` to answer. A duplicate counts once. */
  hear(said: Said): Promise<void>;
  /** The current state of a stored thread. */
  read(thread: Pick<Said, "channel" | "thread">): Promise<Conversation>;
  /** Resumes every conversation, runs each new one, and erases what rests on revoked grants, until abort. */
  run(signal: AbortSignal): Promise<void>;
  /** In place of `run`: runs one conversation until nobody has a turn and, with `wait`, no decision is open. */
  converse(said: Said, options: { signal: AbortSignal; wait: boolean }): Promise<Conversation>;
};

export async function createOrchestrator(options: OrchestratorOptions): Promise<Orchestrator> {
  const {
    connection,
    account,
    database,
    sessionsDatabase = database,
    blocks,
    log,
    surface,
    settings,
  } = options;
  const { consoleUrl, tokens, now = Date.now } = options;
  const store = await openStore(database);
  const sessions = await openSessions(sessionsDatabase);
  const nodes = createNodeClient(connection.deployment, account);
  const node: Node = {
    connection,
    nodes,
    blocks,
    store,
    sessions,
    surface,
    settings,
    consoleUrl,
    tokens,
    log,
    now,
  };

  const background = createBackground(log);
  const notifiers = new Map<string, Notifier>();
  let running: AbortSignal | undefined;

  function wake(id: string): void {
    const signal = running;
    notifiers.get(id)?.notify();
    if (notifiers.has(id) || !signal || signal.aborted) return;
    const notifier = createNotifier();
    notifiers.set(id, notifier);
    const isDone = (conversation: Conversation): boolean => !isActive(conversation) && notifiers.delete(id);
    background.start("running a conversation", () => drive(node, { id, notifier, signal, isDone }));
  }

  onErase(database, "conversations", async (grantIds) => {
    for (const id of await store.erase(grantIds)) wake(id);
  });

  const keep = (said: Said): Promise<boolean> =>
    store.upsert(idOf(said), (it) => hear(it, said, { now: now(), settings }));

  return {
    async hear(said) {
      if (await keep(said)) wake(idOf(said));
    },
    read: (thread) => store.read(idOf(thread)),
    async run(signal) {
      running = signal;
      for (const id of await store.activeIds()) wake(id);
      await eraseRevoked({ connection, blocks, database, log, signal });
      await background.settled();
      notifiers.clear();
    },
    async converse(said, { signal, wait }) {
      const id = idOf(said);
      const isDone = ({ pending, watched, posted, messages }: Conversation): boolean =>
        pending.length === 0 && posted === messages.length && (!wait || watched.length === 0);
      await keep(said);
      await drive(node, { id, notifier: createNotifier(), signal, isDone });
      return store.read(id);
    },
  };
}
