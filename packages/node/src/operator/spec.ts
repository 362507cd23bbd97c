// From an operator's home and config to the spec of a node.
import { keyAddress, listKeys } from "@quorate/home/keys";
import { loadShare } from "@quorate/home/keys/shares";
import { embedderOf } from "@quorate/home/settings/embedding";
import { lobesOptionsOf } from "@quorate/home/settings/models";
import { openSources } from "@quorate/home/sources/server";
import type { Logger, Server } from "@quorate/host";
import { getCommittee } from "@quorate/sdk";
import { createBlockWatcher } from "@quorate/sdk/internal";
import { capsOf } from "../caps.ts";
import type { CommitterSpec, ExecutorSpec, NodeSpec, RelayerSpec, Seat } from "../spec.ts";
import type { NodeConfig, StoredRole } from "./config.ts";
import { committeesOf, type OperatorContext } from "./context.ts";
import type { Seats } from "./seats.ts";
import { openToolHost } from "./tool-host.ts";

type Section<Role extends StoredRole> = NonNullable<NodeConfig[Role]>;

type Opened = { seats: Seats; server: Server | undefined; log: Logger; cleanUp: AsyncDisposableStack };

export async function specOf(
  context: OperatorContext,
  { seats, server, log, cleanUp }: Opened,
): Promise<NodeSpec> {
  const { home, config, connection, settings } = context;
  const { committer, relayer, slack } = config;
  const sources = config.sources && (await openSources(home, connection.deployment));
  const ownSources = sources && server && { address: sources.account.address, url: server.url };
  return {
    connection,
    settings,
    blocks: createBlockWatcher(connection, settings),
    log,
    serve: config.serve,
    caps: capsOf(config.caps),
    toolHost: openToolHost(context, ownSources, cleanUp),
    server,
    committer:
      committer &&
      seats.committer &&
      server &&
      (await committerOf(context, seats.committer, committer, server)),
    executor: seats.executor && executorOf(context, seats.executor),
    relayer: relayer && seats.relayer && relayerOf(context, seats.relayer, relayer),
    sources,
    slack: slack && { home, options: slack },
  };
}

async function committerOf(
  context: OperatorContext,
  seat: Seat,
  section: Section<"committer">,
  server: Server,
): Promise<CommitterSpec> {
  const [committeeId] = committeesOf(context, "committer");
  const share = loadShare(
    context.home,
    await getCommittee(context.connection, committeeId),
    seat.account.address,
  );
  const { endpoint = server.url, peerCommittees } = section;
  return { ...seat, committeeId, share, endpoint, peerCommittees };
}

function executorOf(context: OperatorContext, seat: Seat): ExecutorSpec {
  const { home, models } = context;
  return {
    ...seat,
    committeeIds: committeesOf(context, "executor"),
    lobes: lobesOptionsOf(home, models, process.env),
    embedder: models.embedding === undefined ? undefined : embedderOf(home, models.embedding, process.env),
  };
}

function relayerOf(context: OperatorContext, seat: Seat, section: Section<"relayer">): RelayerSpec {
  const { feeCeilingGwei: feeCeiling, bumpAfterMs, maxGas, standbyMs, warnBelowEth } = section;
  const members = listKeys(context.home).flatMap((name) => keyAddress(context.home, name) ?? []);
  return {
    ...seat,
    committeeIds: committeesOf(context, "relayer"),
    limits: { feeCeiling, bumpAfterMs, maxGas },
    standby: { members, ms: standbyMs },
    warnBelow: warnBelowEth,
  };
}
