// The event loop of one conversation. All that it does is read off the stored conversation, so a restart is
// only the same loop begun again.
import { type Notifier, repeat } from "@quorate/host";
import { hashJson } from "@quorate/protocol";
import { watchDecision } from "./decisions.ts";
import { endedAmong, type Node } from "./node.ts";
import { beginTurns, seeThrough } from "./requests.ts";
import type { Conversation } from "./rules/conversation.ts";
import { timersOf } from "./rules/turns.ts";

const LONGEST_WAIT_MS = 60_000;

export type Drive = {
  id: string;
  /** Notified by whoever changes the conversation from outside. */
  notifier: Notifier;
  signal: AbortSignal;
  /** Asked, with nothing left to begin, whether to stop. */
  isDone(conversation: Conversation): boolean;
};

export async function drive(node: Node, { id, notifier, isDone, signal: outer }: Drive): Promise<void> {
  const log = node.log.child({ conversation: id });
  const done = new AbortController();
  const signal = AbortSignal.any([outer, done.signal]);
  const running = new Map<string, Promise<void>>();

  /** Tries a task until it succeeds, unless one with its key is running. */
  function start(key: string, name: string, task: (signal: AbortSignal) => Promise<void>): void {
    if (running.has(key)) return;
    const stop = new AbortController();
    const own = AbortSignal.any([signal, stop.signal]);
    const ended = repeat({ name, log, signal: own }, () => task(own).then(() => stop.abort()));
    running.set(
      key,
      ended.finally(() => {
        running.delete(key);
        notifier.notify();
      }),
    );
  }

  await repeat({ name: "running a conversation", log, signal }, async () => {
    const [since, lookedAt] = [notifier.count, node.now()];
    const conversation = await node.store.read(id);
    const { pending, watched, posted, messages, status } = conversation;
    if (posted < messages.length) start("posts", "posting", (signal) => postNext(node, id, signal));
    for (const it of pending)
      start(it.request.nonce, "a request", (signal) => seeThrough(node, conversation, it, signal));
    for (const it of watched)
      start(it.decisionId, "watching a decision", (signal) => watchDecision(node, id, it, signal));

    if (await node.store.update(id, (it) => beginTurns(node, it, signal))) return;
    if (notifier.count === since && isDone(conversation)) return done.abort();
    const { concludeAt, closeAt } = timersOf(conversation, node.settings);
    const dueAt =
      status === "closed" ? Infinity : Math.min(concludeAt > lookedAt ? concludeAt : Infinity, closeAt);
    await notifier.wait(since, Math.min(Math.max(dueAt - node.now(), 0), LONGEST_WAIT_MS), signal);
  });
  await Promise.all(running.values());
}

async function postNext(node: Node, id: string, signal: AbortSignal): Promise<void> {
  const { channel, thread, messages, posted } = await node.store.read(id);
  const message = messages[posted];
  if (!message) return;
  const isOurs = message.kind !== "person" && message.text !== "";
  if (isOurs && (await endedAmong(node, message.grants)).size === 0) {
    await node.surface.post({ id: hashJson("post", { id, posted }), channel, thread, message }, signal);
  }
  await node.store.update(id, (conversation) => ({ ...conversation, posted: posted + 1 }));
}
