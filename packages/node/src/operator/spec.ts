// From an operator's home and config to the spec of a node.
import { keyAddress, listKeys, loadKey } from "@quorate/home/keys";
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
import { committeesOf, type OperatorContext, storeOf } from "./context.ts";
import { openToolHost } from "./tool-host.ts";

type Section<Role extends StoredRole> = NonNullable<NodeConfig[Role]>;

export async function specOf(
  context: OperatorContext,
  { server, log, cleanUp }: { server: Server | undefined; log: Logger; cleanUp: AsyncDisposableStack },
): Promise<NodeSpec> {
  const { home, config, connection, settings } = context;
  const { committer, executor, relayer, slack } = config;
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
    committer: committer && server && (await committerOf(context, committer, server)),
    executor: executor && executorOf(context),
    relayer: relayer && relayerOf(context, relayer),
    sources,
    slack: slack && { home, options: slack },
  };
}

function seatOf(context: OperatorContext, role: StoredRole): Seat {
  const { home, config, connection } = context;
  const { path, url } = storeOf(context, role);
  const account = loadKey(home, config[role]?.key ?? role, connection.deployment);
  return { name: role, account, store: url ?? path };
}

async function committerOf(
  context: OperatorContext,
  section: Section<"committer">,
  server: Server,
): Promise<CommitterSpec> {
  const seat = seatOf(context, "committer");
  const [committeeId] = committeesOf(context, "committer");
  const share = loadShare(
    context.home,
    await getCommittee(context.connection, committeeId),
    seat.account.address,
  );
  const { endpoint = server.url, peerCommittees } = section;
  return { ...seat, committeeId, share, endpoint, peerCommittees };
}

function executorOf(context: OperatorContext): ExecutorSpec {
  const { home, models } = context;
  return {
    ...seatOf(context, "executor"),
    committeeIds: committeesOf(context, "executor"),
    lobes: lobesOptionsOf(home, models, process.env),
    embedder: models.embedding === undefined ? undefined : embedderOf(home, models.embedding, process.env),
  };
}

function relayerOf(context: OperatorContext, section: Section<"relayer">): RelayerSpec {
  const { feeCeilingGwei: feeCeiling, bumpAfterMs, maxGas, standbyMs, warnBelowEth } = section;
  const members = listKeys(context.home).flatMap((name) => keyAddress(context.home, name) ?? []);
  return {
    ...seatOf(context, "relayer"),
    committeeIds: committeesOf(context, "relayer"),
    limits: { feeCeiling, bumpAfterMs, maxGas },
    standby: { members, ms: standbyMs },
    warnBelow: warnBelowEth,
  };
}
