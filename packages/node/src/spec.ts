import type { KeyShare } from "@quorate/committer";
import type { Lobes, LobesOptions } from "@quorate/executor";
import type { Logger, Server } from "@quorate/host";
import type { Embedder } from "@quorate/memory";
import type { Settings } from "@quorate/protocol";
import type { RelayerOptions } from "@quorate/relayer";
import type { Connection } from "@quorate/sdk";
import type { BlockWatcher } from "@quorate/sdk/internal";
import type { SourceServerOptions } from "@quorate/sources";
import type { ToolHost } from "@quorate/tools";
import type { Address, LocalAccount } from "viem";
import type { NodeCaps } from "./caps.ts";
import type { Serve } from "./serve.ts";
import type { SlackOptions } from "./teams/slack.ts";

/** What each role that works with a committee has of its own. */
export type Seat = {
  /** Its name in the log. */
  name: string;
  account: LocalAccount;
  /** The path of a SQLite file, or a PostgreSQL URL, which is a secret. */
  store: string;
};

export type CommitterSpec = Seat & {
  committeeId: number;
  share: KeyShare;
  /** Where others reach it. The chain is corrected if it gives another. */
  endpoint: string;
  peerCommittees?: readonly number[] | undefined;
};

export type ExecutorSpec = Seat & {
  committeeIds: readonly number[];
  /** The models to run, or ready-made lobes, which the node's cap on tokens does not stop. */
  lobes: LobesOptions | Lobes;
  embedder?: Embedder | undefined;
};

export type RelayerSpec = Seat &
  Pick<RelayerOptions, "committeeIds" | "limits" | "standby"> & {
    /** The balance under which its health is a warning. */
    warnBelow?: bigint | undefined;
  };

/** The home whose webhooks are sent, and what their links and terms need. */
export type WebhooksSpec = { home: string; consoleUrl: string | undefined; tokens: Record<string, Address> };

/** All that a node is, with every file read and every default filled in. A role runs if its part is there. */
export type NodeSpec = {
  connection: Connection;
  settings: Settings;
  blocks: BlockWatcher;
  log: Logger;
  serve: Serve;
  caps?: NodeCaps | undefined;
  toolHost?: ToolHost | undefined;
  /** Has a local chain make a block, which it does only on demand. A trigger's slot comes with a block. */
  mine?: (() => Promise<unknown>) | undefined;
  /** Where the committer and the sources answer. The node closes it. */
  server?: Server | undefined;

  committer?: CommitterSpec | undefined;
  executor?: ExecutorSpec | undefined;
  relayer?: RelayerSpec | undefined;
  sources?: Pick<SourceServerOptions, "account" | "sources"> | undefined;
  slack?: { home: string; options: SlackOptions } | undefined;
  webhooks?: WebhooksSpec | undefined;
};
