import type { Logger } from "@quorate/host";
import type { Agent } from "@quorate/protocol";
import type { Connection, NodeClient, TermsOptions } from "@quorate/sdk";
import { type BlockWatcher, getGrantStates } from "@quorate/sdk/internal";
import type { Message, TeamSettings } from "./rules/conversation.ts";
import type { Sessions } from "./sessions.ts";
import type { Store } from "./store.ts";

/** A message for a thread. Its `id` is the same each time that it is tried. */
export type Post = { id: string; channel: string; thread: string; message: Message };

/** Where people read and write: Slack, or a terminal. */
export type Surface = {
  /** `members` are the channel's agents, human agents included. */
  describe(channel: string, signal: AbortSignal): Promise<{ topic: string; members: readonly Agent[] }>;
  /** A thread's latest post is given again after a failure or a restart, and must not appear twice. */
  post(post: Post, signal: AbortSignal): Promise<void>;
};

/** What the parts of an orchestrator share. */
export type Node = {
  connection: Connection;
  nodes: NodeClient;
  blocks: BlockWatcher;
  store: Store;
  sessions: Sessions;
  surface: Surface;
  settings: TeamSettings;
  consoleUrl: string | undefined;
  tokens: TermsOptions["tokens"];
  log: Logger;
  now(): number;
};

/** Those of `grantIds` that are not live. */
export async function endedAmong(
  { connection }: Node,
  grantIds: readonly number[] = [],
): Promise<Set<number>> {
  const states = await getGrantStates(connection, grantIds);
  return new Set(states.filter(({ status }) => status !== "live").map(({ grantId }) => grantId));
}
