import type { Background, Logger, Notifier } from "@quorate/host";
import type { CheckJob, Definitions, Members, Views } from "@quorate/jobs";
import type { Replica } from "@quorate/memory";
import { type Agent, describeError, type Route, type Settings } from "@quorate/protocol";
import type { Connection, NodeClient } from "@quorate/sdk";
import type { Blocks, BlockWatcher } from "@quorate/sdk/internal";
import type { ToolHost } from "@quorate/tools";
import type { LocalAccount } from "viem";
import type { z } from "zod";
import type { Callers } from "./callers.ts";
import type { Decisions } from "./decisions.ts";
import type { KeyShare, ShareSigner } from "./frost/index.ts";
import type { FollowUps } from "./pool/follow-ups.ts";
import type { Outbox } from "./pool/outbox.ts";
import type { Ending } from "./pool/pending.ts";
import type { Pool } from "./pool/pool.ts";
import type { Presence } from "./presence.ts";
import type { Quota } from "./quota.ts";
import type { Store } from "./tables.ts";

/** The parts of one committer. Each step of its work names those that it needs. */
export type Node = {
  connection: Connection;
  account: LocalAccount;
  settings: Settings;
  log: Logger;
  blocks: BlockWatcher;
  share: KeyShare;
  signer: ShareSigner;
  nodes: NodeClient;
  members: Members;
  peerCommittees?: readonly number[] | undefined;
  toolHost?: ToolHost | undefined;
  /** Told of each request that is committed, refused or expired. */
  onEnded?(status: Ending["status"]): void;
  /** Whether the operator works for the agent, and whether the agent also names this committee. */
  wouldServe(agent: Agent): boolean;
  serves(agent: Agent): boolean;
  store: Store;
  replica: Replica;
  definitions: Definitions;
  views: Views;
  checkJob: CheckJob;
  pool: Pool;
  quota: Quota;
  callers: Callers;
  outbox: Outbox;
  decisions: Decisions;
  followUps: FollowUps;
  presence: Presence;
  /** Notified when a job is opened, and when a request ends. */
  notifiers: { jobs: Notifier; endings: Notifier };
  background: Background;
  /** Aborts when the node stops. */
  signal: AbortSignal;
  /** Has the agent's pending requests looked at again. */
  wake(agentId: number): void;
};

export const MEMBER_CALL_MS = 15_000;

/** Tells the other members, and waits for none. One that misses it gets all that it needs when asked to sign. */
export function announce<Input extends z.ZodType>(
  { members, background, log, signal }: Pick<Node, "members" | "background" | "log" | "signal">,
  route: Route<Input>,
  input: z.output<Input>,
): void {
  for (const member of members.others()) {
    background.start("announcing", () =>
      members
        .call(member, route, input, { signal, timeoutMs: MEMBER_CALL_MS })
        .catch((error) =>
          log.debug({ member, route: route.path, reason: describeError(error) }, "not taken"),
        ),
    );
  }
}

/** The blocks as they are now, after a short wait if the RPC is behind a block that the caller has seen. */
export async function blocksAfter(
  { blocks, signal }: Pick<Node, "blocks" | "signal">,
  after = 0,
): Promise<Blocks> {
  const seen = await blocks.refresh();
  return seen.latest.number >= after ? seen : blocks.reach(({ latest }) => latest.number >= after, signal);
}
